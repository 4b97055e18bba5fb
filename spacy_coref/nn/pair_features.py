"""What two mentions' places and words say about them. Nothing here knows a language."""

import torch
from torch import Tensor, nn

from spacy_coref.nn.stages import Mentions

N_DISTANCES = 20
N_WORD_FEATURES = 7


def bucket(distances: Tensor) -> Tensor:
    """Distances up to 4 exactly, and then on a log scale that ends near 700."""
    distances = distances.clamp(min=0)
    coarse = (2 * distances.clamp(min=1).log2()).long()
    return torch.where(distances <= 4, distances, coarse + 1).clamp(max=N_DISTANCES - 1)


def compare_words(later: Mentions, earlier: Mentions) -> Tensor:
    """How far each pair of mentions shares its words. Names match this way at any distance.

    returns: (n_later, n_earlier, N_WORD_FEATURES), each from 0 to 1
    """
    vocabulary = later.words.unique()
    own, other = _bags(later, vocabulary), _bags(earlier, vocabulary)
    with torch.autocast(own.device.type, enabled=False):
        words, names, heads = own @ other.transpose(1, 2)
    own_size, other_size = _sizes(later)[:, :, None], _sizes(earlier)[:, None, :]
    covered = (words / own_size[0]).clamp(max=1), (words / other_size[0]).clamp(max=1)
    features = (
        *covered,
        (covered[0] == 1) & (own_size[0] == other_size[0]),
        (names / own_size[1]).clamp(max=1),
        (names / other_size[1]).clamp(max=1),
        heads,
        _last_words(later)[:, None] == _last_words(earlier),
    )
    return torch.stack([feature.float() for feature in features], dim=2)


def _bags(mentions: Mentions, vocabulary: Tensor) -> Tensor:
    """Each mention's words, its capitalised words and its attention, over the vocabulary.

    returns: (3, n_mentions, n_words)
    """
    columns = torch.searchsorted(vocabulary, mentions.words).clamp(max=len(vocabulary) - 1)
    known = (vocabulary[columns] == mentions.words) & (mentions.words != 0)
    values = torch.stack([known.float(), mentions.capitalised.float(), mentions.attention]) * known
    bags = values.new_zeros(3, len(mentions), len(vocabulary))
    return bags.scatter_add(2, columns.expand(3, -1, -1), values).clamp(max=1)


def _sizes(mentions: Mentions) -> Tensor:
    """returns: (2, n_mentions), how many distinct words and capitalised words, at least 1"""
    sizes = []
    for words in (mentions.words, mentions.words * mentions.capitalised):
        words = words.sort(dim=1).values
        repeated = torch.zeros_like(words, dtype=torch.bool)
        repeated[:, 1:] = words[:, 1:] == words[:, :-1]
        sizes.append(((words != 0) & ~repeated).sum(1))
    return torch.stack(sizes).clamp(min=1)


def _last_words(mentions: Mentions) -> Tensor:
    return mentions.words.gather(1, (mentions.words != 0).sum(1, keepdim=True) - 1)[:, 0]


class PlaceEmbedder(nn.Module):
    """The sum of embeddings for distances, nesting, quotation marks between, and speakers."""

    def __init__(self, *, width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(6 * N_DISTANCES, width, mode="sum")
        nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, mentions: Mentions, later: Tensor, earlier: Tensor) -> Tensor:
        """
        later, earlier: (n_pairs,), indices of mentions
        returns: (n_pairs, width)
        """

        def gap(values: Tensor) -> Tensor:
            return values[later] - values[earlier]

        ends = mentions.positions + mentions.spans[:, 1] - mentions.spans[:, 0]
        between = mentions.positions[later] - ends[earlier]
        speakers_known = (mentions.speakers[later] != 0) & (mentions.speakers[earlier] != 0)
        features = torch.stack(
            [
                bucket(later - earlier),
                bucket(between),
                bucket(gap(mentions.sentences)),
                (between < 0) * (1 + (gap(ends) > 0)),
                gap(mentions.quotes).clamp(0, 9),
                speakers_known * (1 + (gap(mentions.speakers) == 0)),
            ],
            dim=1,
        )
        return self.table(features + N_DISTANCES * torch.arange(6, device=features.device))
