"""A corpus from one format to another."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.annotations.corpora import read_documents, write_documents
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.files import FOLDER_FORMATS, find_files, format_in_name, output_format
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.schemes import check_scheme
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.staging import check_output, is_stream, partial_name, staged
from spacy_coref.formats.summary import Summary


def convert(
    source: Path | str,
    target: Path | str,
    *,
    from_format: str | None = None,
    to_format: str | None = None,
    scheme: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
) -> tuple[Summary, Losses]:
    """Returns what was read, and counts of what was not kept.

    After an error, `target` is as it was. The documents before a bad one go to `TARGET.partial`.
    """
    source, target = Path(source), Path(target)
    check_scheme(scheme)
    check_output(target, find_files(source, from_format)[1])
    to_format = output_format(target, to_format)
    summary, losses = Summary(), Losses()
    faults: list[CorefError] = []
    # A brat or WebAnno file holds one document, and a pipe has no name to go beside.
    can_keep_a_part = format_in_name(target) not in FOLDER_FORMATS and not is_stream(target)

    def documents() -> Iterator[Document]:
        try:
            for document in read_documents(
                source, from_format, losses=losses, encoding=encoding, selection=selection
            ):
                summary.add(document)
                yield replace(document, scheme=scheme or document.scheme)
        except CorefError as error:
            if not (can_keep_a_part and summary.sizes["mentions"]):
                raise
            faults.append(error)
        summary.require_mentions(source)

    with staged(target) as draft:
        losses += write_documents(documents(), draft, to_format)
        if faults:
            kept = partial_name(target.resolve())
            kept.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(kept)
            n_kept = summary.sizes["documents"]
            raise CorefError(f"{faults[0]} The {n_kept:,} document(s) before it are in {kept}.")
    return summary, losses
