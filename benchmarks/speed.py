"""Words a second and peak memory: `python benchmarks/speed.py TEXT_FILE [MODEL]`.

Each row runs in a process of its own, so that it has its own peak. Needs Linux or macOS.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from memory import peak_mib

N_TOKENS = 10_000
# The same tokens as one document, and cut up into short texts.
TEXT_SIZES = (N_TOKENS, 50)


def measure(text: str, model: str, precision: str) -> tuple[list[float], float]:
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model, "precision": precision})
    tokens = nlp.tokenizer(text[: 20 * N_TOKENS])[:N_TOKENS]
    if len(tokens) < N_TOKENS:
        sys.exit(f"The text needs {N_TOKENS:,} tokens, and has {len(tokens):,}.")
    n_words = sum(not token.is_space for token in tokens)
    nlp(tokens[:1000].text)
    speeds = []
    for size in TEXT_SIZES:
        texts = [tokens[start : start + size].text for start in range(0, N_TOKENS, size)]
        started = time.perf_counter()
        list(nlp.pipe(texts))
        speeds.append(n_words / (time.perf_counter() - started))
    return speeds, peak_mib()


def main(path: str, model: str = "en_coref_base") -> None:
    text = Path(path).read_text(encoding="utf-8-sig")
    rows = {}
    for precision in ("fp32", "auto"):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            rows[precision] = pool.submit(measure, text, model, precision).result()
    for precision, (speeds, peak) in rows.items():
        print(f"{precision}: peak {peak:,.0f} MiB")
        for size, speed, baseline in zip(TEXT_SIZES, speeds, rows["fp32"][0], strict=True):
            print(f"  texts of {size:,} tokens: {speed:,.0f} words/s, {speed / baseline:.2f}× fp32")


if __name__ == "__main__":
    main(*sys.argv[1:])
