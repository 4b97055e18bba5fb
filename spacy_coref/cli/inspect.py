"""`inspect`: what a corpus holds, and what training would lose."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_coref.cli.score_options import show

_N_EXAMPLES = 3


def inspect(
    corpus: Annotated[Path, typer.Argument(help="A corpus file or folder.")],
    format: Annotated[
        str | None, typer.Option(help="The format, if the file name does not tell it.")
    ] = None,
    lang: Annotated[str, typer.Option(help="The language whose spaCy tokenizer to try.")] = "en",
    max_span_width: Annotated[
        int, typer.Option(min=1, help="The widest mention that the model finds, in tokens.")
    ] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what a corpus holds, and what training would lose."""
    from spacy_coref.annotations.corpora import read_documents
    from spacy_coref.annotations.reach import load_tokenizer, out_of_reach
    from spacy_coref.formats.summary import Summary

    tokenizer = load_tokenizer(lang)
    summary = Summary()
    lost: dict[str, list[str]] = {}
    for document in read_documents(corpus, format):
        summary.add(document)
        for reason, cases in out_of_reach(document, tokenizer, max_span_width).items():
            lost.setdefault(reason, []).extend(cases)
    summary.require_mentions(corpus)
    report = {
        "sizes": summary.sizes,
        "schemes": summary.schemes,
        "genres": summary.genres,
        "mention_widths": summary.width_ranges(),
        "mentions_out_of_reach": _with_examples(lost),
        "slips": _with_examples(summary.slips),
    }
    lines = _lines(report, summary.sizes["mentions"])
    show(json.dumps(report, indent=2, ensure_ascii=False) if as_json else "\n".join(lines))


def _with_examples(found: dict[str, list[str]]) -> dict[str, dict[str, Any]]:
    return {
        kind: {"count": len(cases), "examples": cases[:_N_EXAMPLES]}
        for kind, cases in found.items()
    }


def _lines(report: dict[str, Any], n_mentions: int) -> Iterator[str]:
    for section, rows in report.items():
        if rows:
            yield section.replace("_", " ").capitalize()
        for name, value in rows.items():
            number, examples = value.values() if isinstance(value, dict) else (value, [])
            label = name if section in ("schemes", "genres") else name.replace("_", " ")
            share = f"{number / n_mentions:8.1%}" if section.startswith("mention") else ""
            yield f"  {label:<34}{number:>11,}{share}"
            yield from (f"    {example}" for example in examples)
