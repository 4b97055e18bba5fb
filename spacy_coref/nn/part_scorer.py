"""Split antecedents: which mentions stand for several earlier entities at once, and for which."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.inference import expected_antecedents
from spacy_coref.nn.loss import UNJUDGED
from spacy_coref.nn.pair_features import PlaceEmbedder
from spacy_coref.nn.stages import Antecedents, Mentions, Rows

_WIDTH = 128
# Parts are sought among this many of the latest mentions that have this score or more.
_N_CANDIDATES, _MIN_SCORE = 20, -1.0
# Above even odds: groups are rarer in real text than in the texts that teach them.
_MIN_SPLIT_SCORE = 1.0
_DROPOUT = 0.3


@dataclass(frozen=True)
class Splits(Rows):
    """The mentions that seem to have parts."""

    mentions: Tensor  # (n_splits,)
    scores: Tensor  # (n_splits,), logits
    candidates: Tensor  # (n_splits, n_candidates), indices of mentions
    candidate_scores: Tensor  # (n_splits, n_candidates), logits, -inf where there is none


class PartScorer(nn.Module):
    """It sends no gradient back, so it can be trained apart from the ranker that it reads."""

    def __init__(self, *, mention_width: int) -> None:
        super().__init__()
        self.is_split = nn.Sequential(
            nn.Linear(2 * mention_width + 1, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 1)
        )
        nn.init.constant_(self.is_split[2].bias, -4.0)  # type: ignore[arg-type]
        self.later = nn.Linear(mention_width, _WIDTH)
        self.earlier = nn.Linear(mention_width, _WIDTH)
        self.places = PlaceEmbedder(width=_WIDTH)
        self.rivals = nn.TransformerEncoderLayer(_WIDTH, 4, _WIDTH, 0.0, "gelu", batch_first=True)
        self.is_part = nn.Linear(_WIDTH, 1)

    def find(self, mentions: Mentions, antecedents: Antecedents, *, wanted: Tensor) -> Splits:
        """wanted: (len(antecedents),), for the last mentions: whether their scheme has parts"""
        scores = self._score_splits(mentions, antecedents)
        [chosen] = (wanted & (scores > _MIN_SPLIT_SCORE)).nonzero(as_tuple=True)
        rows = chosen + len(mentions) - len(antecedents)
        candidates, real = _candidates(mentions, rows)
        part_scores = self._score_parts(mentions, rows, candidates, real)
        return Splits(rows, scores[chosen], candidates, part_scores.masked_fill(~real, -torch.inf))

    def learn(
        self, mentions: Mentions, antecedents: Antecedents, labels: Tensor, parts: Tensor
    ) -> Tensor:
        """
        labels: (n_mentions,), as `antecedent_loss` takes them
        parts: (n_parts, 2), a cluster and one of its parts
        """
        mentions = replace(mentions, vectors=mentions.vectors.detach())
        antecedents = replace(antecedents, scores=antecedents.scores.detach())
        # A group's later mentions are linked to its first, like those of any entity.
        [members] = torch.isin(labels, parts[:, 0]).nonzero(as_tuple=True)
        rows = members[~(labels[members] == labels[members, None]).tril(-1).any(1)]
        candidates, real = _candidates(mentions, rows)
        of_group = (labels[rows, None] == parts[:, 0])[:, None]
        found = of_group & (labels[candidates, None] == parts[:, 1]) & real[:, :, None]
        part_scores = self._score_parts(mentions, rows, candidates, real, _DROPOUT)

        scores = self._score_splits(mentions, antecedents, _DROPOUT)
        targets, judged = torch.zeros_like(scores), labels != UNJUDGED
        # A group whose parts are out of reach is no example, either way.
        targets[rows], judged[rows] = 1.0, found.any(1).sum(1) > 1
        real = real & judged[rows, None]
        return functional.binary_cross_entropy_with_logits(
            torch.cat([scores[judged], part_scores[real]]),
            torch.cat([targets[judged], found.any(2)[real].float()]),
            reduction="sum",
        )

    def _score_splits(
        self, mentions: Mentions, antecedents: Antecedents, dropout: float = 0.0
    ) -> Tensor:
        """A "they" gives itself away by a weak link, or by a link to someone singular."""
        own = mentions.vectors[len(mentions) - len(antecedents) :]
        vectors = torch.cat([own, expected_antecedents(mentions.vectors, antecedents)], dim=1)
        strength = antecedents.scores.logsumexp(1, keepdim=True).clamp(-10, 10)
        inputs = torch.cat([functional.dropout(vectors, dropout), strength], dim=1)
        return self.is_split(inputs)[:, 0].float()

    def _score_parts(
        self,
        mentions: Mentions,
        rows: Tensor,
        candidates: Tensor,
        real: Tensor,
        dropout: float = 0.0,
    ) -> Tensor:
        """Candidates attend to one another, as the parts of a group tend to be alike.

        returns: (n_rows, n_candidates)
        """
        if not len(rows):
            return mentions.scores.new_zeros(candidates.shape)
        later = self.later(functional.dropout(mentions.vectors[rows], dropout))[:, None]
        earlier = self.earlier(functional.dropout(mentions.vectors[candidates], dropout))
        places = self.places(mentions, rows.repeat_interleave(_N_CANDIDATES), candidates.flatten())
        hidden = later + earlier + later * earlier + places.view_as(earlier)
        # Attention needs something to look at, even in a row without candidates.
        hidden = self.rivals(hidden, src_key_padding_mask=~real & real.any(1, keepdim=True))
        return self.is_part(hidden)[:, :, 0].float()


def _candidates(mentions: Mentions, rows: Tensor) -> tuple[Tensor, Tensor]:
    """The latest likely mentions that end before each of `rows`, and a mask of the real ones.

    returns: (n_rows, n_candidates), twice
    """
    [likely] = (mentions.scores >= _MIN_SCORE).nonzero(as_tuple=True)
    steps = torch.arange(1, _N_CANDIDATES + 1, device=rows.device)
    places = torch.searchsorted(likely, rows)[:, None] - steps
    candidates = functional.pad(likely, (0, 1))[places.clamp(min=0)]
    ends = mentions.positions + mentions.spans[:, 1] - mentions.spans[:, 0]
    real = (places >= 0) & (mentions.documents[candidates] == mentions.documents[rows, None])
    return candidates, real & (ends[candidates] <= mentions.positions[rows, None])
