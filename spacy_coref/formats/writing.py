"""Documents to a file or a folder in any of the text formats."""

from collections.abc import Iterable
from pathlib import Path

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brat.writer import write_brat
from spacy_coref.formats.conll.writer import write_conll
from spacy_coref.formats.conllu.writer import write_conllu
from spacy_coref.formats.files import output_format
from spacy_coref.formats.jsonl.writer import write_e2e, write_fastcoref
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.staging import staged
from spacy_coref.formats.tools.label_studio import write_label_studio
from spacy_coref.formats.tools.prodigy import write_prodigy
from spacy_coref.formats.tools.webanno_writer import write_webanno

_WRITERS = {
    "conll": write_conll,
    "conllu": write_conllu,
    "jsonl": write_e2e,
    "e2e": write_e2e,
    "fastcoref": write_fastcoref,
    "label-studio": write_label_studio,
    "prodigy": write_prodigy,
}
_FOLDER_WRITERS = {"brat": write_brat, "webanno": write_webanno}


def write(documents: Iterable[Document], path: Path | str, *, format: str | None = None) -> Losses:
    """Write the documents, and return counts of what the format cannot hold.

    After an error, `path` is as it was before.
    """
    path = Path(path)
    format = output_format(path, format)
    if format == "spacy":
        raise CorefError(
            f"{path} is a DocBin, which needs spaCy. "
            "Write it with spacy_coref.annotations.docbin.write_docbin."
        )
    losses = Losses()
    with staged(path) as draft:
        if format in _FOLDER_WRITERS:
            _FOLDER_WRITERS[format](documents, draft, losses)
        else:
            with draft.open("w", encoding="utf-8", newline="\n") as out:
                _WRITERS[format](documents, out, losses)
    return +losses
