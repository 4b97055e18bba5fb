"""A head that learns from another, whose encoder gives vectors of a different kind.

A head meets token vectors only in a few linear layers. So a student can start as the teacher's
head behind a linear map, and can be told what those layers should give.
"""

import torch
from torch import Tensor, nn

from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.ranker_head import RankerHead

# As a share of a typical channel's variance.
_RIDGE = 0.02


def features(finder: MentionFinder, vectors: Tensor) -> Tensor:
    """All that the head reads from each token.

    vectors: (n_tokens, token_width)
    returns: (n_tokens, n_features)
    """
    return torch.cat([layer(vectors) for layer in _readers(finder).values()], dim=1).float()


def imitation_loss(own: Tensor, taught: Tensor, *, variance: Tensor) -> Tensor:
    """The share of the variance that is missed, summed over tokens.

    own, taught: (n_tokens, n_features)
    variance: (n_features,)
    """
    return ((own - taught).square() / variance).mean(1).sum()


@torch.no_grad()
def start_from(student: RankerHead, teacher: RankerHead, *, own: Tensor, taught: Tensor) -> None:
    """Copy the teacher, with its first layers fitted to the student's vectors by ridge regression.

    own, taught: (n_tokens, token_width), each encoder's vectors for the same tokens
    """
    # On the CPU, as this needs double precision, which Apple's GPUs lack.
    inputs, targets = ((x - x.mean(0)).cpu().double() for x in (own, taught))
    gram = inputs.T @ inputs
    gram += (_RIDGE * gram.diag().median() + 1e-9) * torch.eye(len(gram))
    # RoBERTa large has a channel near 30 in every token, which dropout would turn into noise.
    gram += torch.diag(student.finder.dropout * len(own) * own.mean(0).cpu().double() ** 2)
    mapping = torch.linalg.solve(gram, inputs.T @ targets).float().to(own.device)
    shift = taught.mean(0) - own.mean(0) @ mapping
    state = {name: tensor.clone() for name, tensor in teacher.state_dict().items()}
    for name, layer in _readers(teacher.finder).items():
        state[f"finder.{name}.weight"] = layer.weight @ mapping.T
        # A span's parts are summed, so `first` holds the bias of all. Softmax ignores a shift.
        if not name.endswith("attention"):
            owner = name.replace(".last", ".first").replace(".content", ".first")
            state[f"finder.{owner}.bias"] += layer.weight @ shift
    # The student may have room for more schemes. The rows that it adds stay as they are.
    tables = student.finder.scheme_tables()
    for name, weight in student.named_parameters():
        if any(weight is table for table in tables):
            state[name] = torch.cat([state[name], weight[len(state[name]) :]])
    # A stage that only one of them has, such as another pruner, is left as it is.
    student.load_state_dict(state, strict=False)


def _readers(finder: MentionFinder) -> dict[str, nn.Linear]:
    parts = ("first", "last", "content", "attention")
    names = [f"{owner}.{part}" for owner in ("scorer.embedder", "embedder") for part in parts]
    return {name: finder.get_submodule(name) for name in ("scorer.boundaries", *names)}  # type: ignore[misc]
