"""Where the time of a call goes: `python benchmarks/stages.py CORPUS MODEL...`.

CORPUS is a `.spacy` file. Its texts are given one at a time, on one core, so no stages overlap.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from unittest.mock import patch

import spacy
import torch

from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.decoding.tracker import Tracker
from spacy_coref.formats.spacing import text_of
from spacy_coref.models.encoder.backbone import Backbone
from spacy_coref.nn.ranker_head import RankerHead

STAGES = {
    "encoder": (Backbone, "encode"),
    "head": (RankerHead, "forward"),
    "decoder": (Tracker, "read"),
}


def timed(function: Callable, stage: str, seconds: Counter) -> Callable:
    @wraps(function)
    def run(*args: object, **kwargs: object) -> object:
        started = time.perf_counter()
        result = function(*args, **kwargs)
        seconds[stage] += time.perf_counter() - started
        return result

    return run


def shares(model: str, texts: list[str]) -> dict[str, float]:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    nlp(texts[0])
    seconds: Counter = Counter()
    with ExitStack() as stack:
        for stage, (owner, name) in STAGES.items():
            timer = timed(getattr(owner, name), stage, seconds)
            stack.enter_context(patch.object(owner, name, timer))
        started = time.perf_counter()
        for text in texts:
            nlp(text)
        total = time.perf_counter() - started
    seconds["the rest"] = total - seconds.total()
    return {stage: own / total for stage, own in seconds.items()}


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    torch.set_num_threads(1)
    corpus = [text_of(document) for document in read_docbin(sys.argv[1])]
    for model in sys.argv[2:]:
        print(f"{model}:", ", ".join(f"{k} {v:.0%}" for k, v in shares(model, corpus).items()))
