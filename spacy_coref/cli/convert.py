"""`convert`: a corpus from one format to another."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_coref import batch
from spacy_coref.cli.options import EncodingOption, SelectionGroup, with_groups
from spacy_coref.cli.score_options import plain_warnings
from spacy_coref.formats.files import FORMATS


@with_groups
@plain_warnings()
def convert(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A corpus file or folder.")],
    target: Annotated[
        Path,
        typer.Argument(
            metavar="OUTPUT", help="The file to write, or a folder for brat or WebAnno."
        ),
    ],
    from_format: Annotated[
        str | None,
        typer.Option("--from", "--format", help=f"The input's format: {', '.join(FORMATS)}."),
    ] = None,
    to_format: Annotated[
        str | None, typer.Option("--to", help="The output's format, if its name does not tell.")
    ] = None,
    scheme: Annotated[
        str | None, typer.Option(help="The annotation scheme of the documents, new or known.")
    ] = None,
    encoding: EncodingOption = None,
    *,
    selection: SelectionGroup,
) -> None:
    """Convert a corpus between CoNLL, CoNLL-U, JSON lines, DocBin and annotation tools' formats."""
    summary, losses = batch.convert(
        source,
        target,
        from_format=from_format,
        to_format=to_format,
        scheme=scheme,
        encoding=encoding,
        selection=selection,
    )
    sizes = (f"{summary.sizes[key]:,} {key}" for key in ("documents", "words", "mentions"))
    typer.echo(f"Read {', '.join(sizes)}. Wrote {target}.", err=True)
    for label, number in losses.items():
        typer.echo(f"Not kept: {number:,} {label}", err=True)
    for kind, cases in summary.slips.items():
        typer.echo(f"Warning: {len(cases):,} {kind}, such as {cases[0]}", err=True)
