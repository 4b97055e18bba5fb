"""The whole head: find mentions, link them, and find the parts of groups."""

from torch import Tensor, nn

from spacy_coref.nn.batch import Gold, Tokens
from spacy_coref.nn.linker import Linker
from spacy_coref.nn.loss import UNJUDGED, label_spans
from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.part_scorer import PartScorer


class SpanRanker(nn.Module):
    """Dropout follows the method called, not a mode, so threads can share one ranker."""

    def __init__(self, *, finder: MentionFinder, linker: Linker, parts: PartScorer) -> None:
        super().__init__()
        self.finder = finder
        self.linker = linker
        self.parts = parts

    def loss(self, vectors: Tensor, tokens: Tokens, gold: Gold) -> Tensor:
        """vectors: (n_tokens, token_width)"""
        mentions, mention_loss = self.finder.learn(vectors, tokens, gold)
        labels = label_spans(mentions.spans, mentions.documents, gold)
        antecedents, loss = self.linker.learn(mentions, labels)
        if (has_parts := tokens.has_parts[mentions.spans[:, 0]].bool()).any():
            own = labels.masked_fill(~has_parts, UNJUDGED)
            loss = loss + self.parts.learn(mentions, antecedents, own, gold.parts)
        return mention_loss + loss
