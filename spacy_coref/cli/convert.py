"""`convert`: a corpus from one format to another."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.document import CorefError, Document

_FORMATS = "conll, conllu, jsonl, e2e, fastcoref, brat or spacy"


def convert(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A corpus file or folder.")],
    target: Annotated[
        Path, typer.Argument(metavar="OUTPUT", help="The file to write, or for brat a folder.")
    ],
    from_format: Annotated[
        str | None, typer.Option("--from", "--format", help=f"The input's format: {_FORMATS}.")
    ] = None,
    to_format: Annotated[
        str | None, typer.Option("--to", help="The output's format, if its name does not tell.")
    ] = None,
    scheme: Annotated[
        str | None, typer.Option(help="The annotation scheme of the documents, new or known.")
    ] = None,
) -> None:
    """Convert a corpus between CoNLL, CoNLL-U, JSON lines, brat and DocBin."""
    from spacy_coref.annotations.corpora import read_documents, write_documents
    from spacy_coref.formats.losses import Losses
    from spacy_coref.formats.summary import Summary

    if source.exists() and target.exists() and source.samefile(target):
        raise CorefError(f"{target} is the input too. Write to another name.")
    if scheme is not None and scheme.split() != [scheme]:
        raise CorefError(f"The scheme {scheme!r} is not one word. Use a name such as my_corpus.")
    summary, losses = Summary(), Losses()

    def documents() -> Iterator[Document]:
        for document in read_documents(source, from_format, losses=losses):
            summary.add(document)
            yield replace(document, scheme=scheme or document.scheme)
        summary.require_mentions(source)

    losses += write_documents(documents(), target, to_format)
    sizes = (f"{summary.sizes[key]:,} {key}" for key in ("documents", "words", "mentions"))
    typer.echo(f"Read {', '.join(sizes)}. Wrote {target}.", err=True)
    for label, number in losses.items():
        typer.echo(f"Not kept: {number:,} {label}", err=True)
    for kind, cases in summary.slips.items():
        typer.echo(f"Warning: {len(cases):,} {kind}, such as {cases[0]}", err=True)
