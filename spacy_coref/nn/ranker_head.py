"""The span ranker, from token vectors to scored antecedents."""

from dataclasses import dataclass

from torch import Tensor, nn

from spacy_coref.nn.linker import Linker
from spacy_coref.nn.loss import UNJUDGED, label_spans
from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.mention_proposer import CERTAIN
from spacy_coref.nn.part_scorer import PartScorer, Splits
from spacy_coref.nn.stages import Antecedents, Gold, Mentions, Tokens
from spacy_coref.nn.type_scorer import TypeScorer


@dataclass(frozen=True)
class Prediction:
    mentions: Mentions
    known: Mentions  # the memory, and then those mentions: what `antecedents` points into
    antecedents: Antecedents
    splits: Splits | None
    types: Tensor  # (n_mentions, n_types), logits


class RankerHead(nn.Module):
    """Scores each mention i against each candidate antecedent j (Lee et al. 2018):

        s(i, j) = log σ(s_m(i)) + log σ(s_m(j)) + s_c(i, j) + s_a(i, j)        s(i, none) = 0

    s_m is the mention score, s_c the coarse score and s_a the fine one. Dropout follows the method
    that is called, and not a mode, so threads can share one head.
    """

    def __init__(
        self, *, finder: MentionFinder, linker: Linker, parts: PartScorer, types: TypeScorer
    ) -> None:
        super().__init__()
        self.finder = finder
        self.linker = linker
        self.parts = parts
        self.types = types

    def forward(
        self,
        vectors: Tensor,
        tokens: Tokens,
        *,
        given: Tensor | None = None,
        memory: Mentions | None = None,
    ) -> Prediction:
        """
        vectors: (n_tokens, token_width)
        given: (n_mentions, 2), spans to take as the mentions, in text order
        memory: mentions of the text before, which can be antecedents too
        """
        # 1. Score every span as a mention, and keep the best.
        if given is None:
            spans, scores = self.finder.score_all(vectors, tokens)
            kept = self.finder.keep(spans, scores, tokens)
            spans, scores = spans[kept], scores[kept]
        else:
            spans, scores = given, vectors.new_full((len(given),), CERTAIN)

        # 2. Give each mention a vector.
        mentions = self.finder.embed(vectors, tokens, spans, scores)
        known = Mentions.join([memory, mentions]) if memory else mentions

        # 3. The coarse score picks each mention's candidates, and the fine score is added.
        candidates = self.linker.prune(known, n_linked=len(known) - len(mentions))
        antecedents = self.linker.score(known, candidates)

        # 4. Beyond the paper: a "they" may stand for several entities, and each has a type.
        wanted = tokens.has_parts[spans[:, 0]].bool()
        splits = self.parts.find(known, antecedents, wanted=wanted) if wanted.any() else None
        return Prediction(mentions, known, antecedents, splits, self.types(mentions))

    def loss(self, vectors: Tensor, tokens: Tokens, gold: Gold) -> Tensor:
        """The same stages, with the gold mentions added to those that survive pruning."""
        mentions, mention_loss = self.finder.learn(vectors, tokens, gold)
        labels = label_spans(mentions.spans, mentions.documents, gold)
        antecedents, loss = self.linker.learn(mentions, labels)
        if (has_parts := tokens.has_parts[mentions.spans[:, 0]].bool()).any():
            own = labels.masked_fill(~has_parts, UNJUDGED)
            loss = loss + self.parts.learn(mentions, antecedents, own, gold.parts)
        if (gold.types >= 0).any():
            loss = loss + self.types.learn(mentions, gold.types[labels.clamp(min=0)])
        return mention_loss + loss
