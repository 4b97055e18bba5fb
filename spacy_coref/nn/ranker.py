"""The whole head: find mentions, then link them."""

from torch import Tensor, nn

from spacy_coref.nn.batch import Gold, Tokens
from spacy_coref.nn.linker import Linker
from spacy_coref.nn.loss import NOT_A_MENTION, UNJUDGED
from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.spans import look_up


class SpanRanker(nn.Module):
    """Dropout follows the method called, not a mode, so threads can share one ranker."""

    def __init__(self, *, finder: MentionFinder, linker: Linker) -> None:
        super().__init__()
        self.finder = finder
        self.linker = linker

    def loss(self, vectors: Tensor, tokens: Tokens, gold: Gold) -> Tensor:
        """vectors: (n_tokens, token_width)"""
        mentions, mention_loss = self.finder.learn(vectors, tokens, gold)
        labels = look_up(mentions.spans, known=gold.spans, values=gold.clusters)
        unjudged = (labels == NOT_A_MENTION) & ~gold.complete[mentions.documents]
        return mention_loss + self.linker.learn(mentions, labels.masked_fill(unjudged, UNJUDGED))
