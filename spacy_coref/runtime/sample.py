"""The wordpieces on which activations' ranges are measured."""

from typing import Any

import torch
from torch import Tensor

_TEXT = (
    'The ferry left Tromsø at 6:45 on 3 May 1987, two hours late. "Who told you that?" asked Mrs. '
    "Adeyemi, folding her map. Nobody answered her; the engineer had gone below, and his "
    "apprentice was asleep. I don't think we'll ever know why they waited. According to the "
    "Ministry of Transport (which published its report in 2004), ticket sales fell by 12% and the "
    "company lost $1.8 million. It was later sold to a Korean shipyard. Um, yeah, so you just "
    "whisk the eggs, pour them in and leave it alone, OK? CHAPTER IV -- In which our hero "
    "deceives himself! These results suggest that proteins which bind to the membrane [17] change "
    "their shape. lol my phone died again. She was born in Lima, where her father taught music."
)
# A whole window, as the largest channels change with the position.
_N_PIECES = 512


def sample_pieces(tokenizer: Any, *, max_pieces: int) -> Tensor:
    """Varied prose, and random pieces that stand in for all other text and languages.

    returns: (2, n_pieces)
    """
    first, *text, last = tokenizer.backend_tokenizer.encode(_TEXT).ids
    n_pieces = min(_N_PIECES, max_pieces) - 2
    prose = torch.tensor(text)[torch.arange(n_pieces) % len(text)]
    noise = torch.randint(len(tokenizer), (n_pieces,), generator=torch.Generator().manual_seed(0))
    return torch.tensor([[first, *row.tolist(), last] for row in (prose, noise)])
