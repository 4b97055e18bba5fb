"""What each update sees, and at what learning rate."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from thinc.api import constant, warmup_linear

from spacy_coref.document import CorefError


def make_batcher(words: int = 700) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """spacy_coref.Batcher.v1"""
    return partial(_batches, words=words)


def _batches(examples: Iterable[Example], *, words: int) -> Iterator[list[Example]]:
    """Batches of at least `words` words. One text under two schemes stays together and counts
    once, since the encoder reads it once.
    """
    batch: list[Example] = []
    size = 0
    for example in examples:
        if not batch or example.predicted.text != batch[-1].predicted.text:
            if size >= words:
                yield batch
                batch, size = [], 0
            size += len(example.predicted)
        batch.append(example)
    if batch:
        yield batch


def make_warmup_linear(
    rate: float, total_steps: int | str, warmup: float = 0.04
) -> Iterable[float]:
    """spacy_coref.WarmupLinear.v1: the warm-up is a share of the run, so it follows its length."""
    if isinstance(total_steps, str):
        # `nlp.create_optimizer` leaves a variable unfilled. The user's own loop has no known end.
        return constant(rate)
    if total_steps < 1:
        raise CorefError("The learning rate falls to 0 at training.max_steps. Set it to 1 or more.")
    return warmup_linear(rate, round(warmup * total_steps), total_steps)
