"""What a corpus holds, and what training would lose."""

from functools import partial
from pathlib import Path
from typing import Any

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.summary import Summary
from spacy_coref.pipeline.long_runs import tokenise

MAX_SPAN_WIDTH = 30
_N_EXAMPLES = 3


def inspect(
    corpus: Path | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
    lang: str = "en",
    max_span_width: int = MAX_SPAN_WIDTH,
) -> dict[str, Any]:
    """Plain data, for a model with this language's tokenizer and mentions of this many tokens."""
    from spacy_coref.annotations.reach import out_of_reach
    from spacy_coref.pipeline.loader import blank_pipeline

    tokenizer = partial(tokenise, tokenizer=blank_pipeline(lang).tokenizer)
    summary = Summary()
    lost: dict[str, list[str]] = {}
    for document in read_documents(corpus, format, encoding=encoding, selection=selection):
        summary.add(document)
        for reason, cases in out_of_reach(document, tokenizer, max_span_width).items():
            lost.setdefault(reason, []).extend(cases)
    summary.require_mentions(Path(corpus))
    return {
        "sizes": summary.sizes,
        "schemes": summary.schemes,
        "genres": summary.genres,
        "mention_widths": summary.width_ranges(),
        "mentions_out_of_reach": _with_examples(lost),
        "slips": _with_examples(summary.slips),
    }


def _with_examples(found: dict[str, list[str]]) -> dict[str, dict[str, Any]]:
    return {
        kind: {"count": len(cases), "examples": cases[:_N_EXAMPLES]}
        for kind, cases in found.items()
    }
