"""The feed-forward score of a mention and one candidate antecedent."""

from torch import Tensor, nn

from spacy_coref.nn.linear import Linear
from spacy_coref.nn.pair_features import N_WORD_FEATURES, PlaceEmbedder
from spacy_coref.nn.stages import Mentions


class FineScorer(nn.Module):
    """s_a(i, j) = FFNN([g_i; g_j; g_i ∘ g_j; φ(i, j)]) (Lee et al. 2017)

    φ is the pair's places and shared words. The first layer is split by input, so that a
    mention's own part is computed once.
    """

    def __init__(self, *, mention_width: int, width: int) -> None:
        super().__init__()
        self.later = Linear(mention_width, width)
        self.earlier = Linear(mention_width, width, bias=False)
        self.product = Linear(mention_width, width, bias=False)
        self.words = nn.Linear(N_WORD_FEATURES, width, bias=False)
        self.places = PlaceEmbedder(width=width)
        self.output = nn.Sequential(
            nn.GELU(), Linear(width, width // 2), nn.GELU(), nn.Linear(width // 2, 1)
        )

    def project(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """vectors: (n_mentions, mention_width)"""
        return self.later(vectors).float(), self.earlier(vectors).float()

    def forward(
        self,
        mentions: Mentions,
        projected: tuple[Tensor, Tensor],
        *,
        later: Tensor,
        earlier: Tensor,
        shared_words: Tensor,
    ) -> Tensor:
        """
        later, earlier: (n_pairs,), indices of mentions
        shared_words: (n_pairs, N_WORD_FEATURES)
        returns: (n_pairs,)
        """
        vectors = mentions.vectors
        hidden = self.places(mentions, later, earlier)
        hidden += projected[0].index_select(0, later)
        hidden += projected[1].index_select(0, earlier)
        hidden += self.product(vectors.index_select(0, later) * vectors.index_select(0, earlier))
        hidden += self.words(shared_words)
        return self.output(hidden)[:, 0].float()
