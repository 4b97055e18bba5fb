"""Time and memory on long texts. Needs Linux.

python benchmarks/long_texts.py whole BOOK       its first tenth, then all of it in one Doc
python benchmarks/long_texts.py stream BOOK...   2,000,000 tokens of them, as one stream
"""

import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import spacy
from memory import peak_mib, resident_mib
from spacy.language import Language

STREAM_TOKENS = 2_000_000
PARAGRAPHS_IN_A_PART = 100


def whole(nlp: Language, path: Path) -> None:
    tokens = nlp.tokenizer(path.read_text(encoding="utf-8-sig"))
    if len(tokens) < 40_000:
        sys.exit(f"The book needs 40,000 tokens, and has {len(tokens):,}.")
    nlp(tokens[:4000].text)
    seconds = []
    for size in (len(tokens) // 10, len(tokens)):
        started = time.perf_counter()
        nlp(tokens[:size].text)
        seconds.append(time.perf_counter() - started)
        print(f"{size:,} tokens: {seconds[-1]:.0f} s, peak {peak_mib():,.0f} MiB")
    print(f"The whole took {seconds[1] / seconds[0]:.1f} times as long as its first tenth.")


def parts_of(paths: list[Path]) -> Iterator[str]:
    books = [path.read_text(encoding="utf-8-sig") for path in paths]
    if not any(books):
        sys.exit("Give books that have text in them.")
    for book in cycle(books):
        paragraphs = book.split("\n\n")
        for start in range(0, len(paragraphs), PARAGRAPHS_IN_A_PART):
            yield "\n\n".join(paragraphs[start : start + PARAGRAPHS_IN_A_PART])


def stream(nlp: Language, paths: list[Path]) -> None:
    read, n_tokens, step = nlp.get_pipe("neural_coref").stream(), 0, STREAM_TOKENS // 10
    for text in parts_of(paths):
        with nlp.memory_zone():
            before, n_tokens = n_tokens, n_tokens + len(read(nlp.make_doc(text)))
        if n_tokens // step > before // step:
            memory = f"{resident_mib():,.0f} MiB, peak {peak_mib():,.0f} MiB"
            print(f"{n_tokens:,} tokens: {memory}", flush=True)
        if n_tokens >= STREAM_TOKENS:
            return


if __name__ == "__main__":
    pipeline = spacy.blank("en")
    pipeline.add_pipe("neural_coref", config={"scheme": "litbank"})
    pipeline.max_length = 10_000_000
    books = list(map(Path, sys.argv[2:]))
    whole(pipeline, *books) if sys.argv[1] == "whole" else stream(pipeline, books)
