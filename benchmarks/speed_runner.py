"""One system's timings, for `speed.py`. It runs in the peer's environment as well as in ours."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import spacy
from memory import peak_mib

Resolver = Callable[[list[str]], object]

SENTENCE = "Ines sold the van because she no longer needed it."
PEER_ENCODER = "distilbert/distilroberta-base"
PEER_HEAD = {
    "max_span_length": 30,
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "dropout_prob": 0.3,
    "max_segment_len": 512,
    "max_doc_len": None,
}


def ours(model: str, precision: str) -> Resolver:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model, "precision": precision})
    return lambda texts: list(nlp.pipe(texts))


def peer(folder: Path) -> Resolver:
    """F-coref's architecture, untrained. It keeps a fixed share of spans whatever its weights."""
    from fastcoref import FCoref
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from transformers import AutoConfig, AutoTokenizer

    if not folder.exists():
        config = AutoConfig.from_pretrained(PEER_ENCODER)
        config.coref_head = PEER_HEAD
        FCorefModel.from_pretrained(PEER_ENCODER, config=config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(PEER_ENCODER, add_prefix_space=True).save_pretrained(folder)
    return FCoref(
        str(folder), device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False
    ).predict


def seconds(resolve: Resolver, texts: list[str]) -> float:
    started = time.perf_counter()
    resolve(texts)
    return time.perf_counter() - started


if __name__ == "__main__":
    name, option = sys.argv[1:]
    resolver = peer(Path(option, "peer")) if name == "peer" else ours(name, option)
    resolver([SENTENCE])
    result = {
        "first": time.time(),
        "delay": 1000 * statistics.median(seconds(resolver, [SENTENCE]) for _ in range(21)),
        "seconds": {name: seconds(resolver, texts) for name, texts in json.load(sys.stdin).items()},
        "peak": peak_mib(),
    }
    print(json.dumps(result))
