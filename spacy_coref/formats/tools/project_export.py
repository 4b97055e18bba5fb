"""The folders of an unpacked INCEpTION project, which has several files for each document.

exportedproject.json
source/DOCUMENT                     as it was imported
annotation/DOCUMENT/INITIAL_CAS.tsv the same, converted
annotation/DOCUMENT/ANNOTATOR.tsv
curation/DOCUMENT/CURATION_USER.tsv
"""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from spacy_coref.document import CorefError
from spacy_coref.formats.naming import name_in
from spacy_coref.formats.source import Source
from spacy_coref.formats.tools.annotation import Annotation

_AS_IMPORTED = "INITIAL_CAS"
# For each document, each annotator's state.
States = dict[str, dict[str, str]]


@dataclass(frozen=True)
class _Place:
    project: Path
    folder: str
    document: str  # the name of the file that was imported
    stem: str


def is_exported(file: Path) -> bool:
    return _place(file) is not None


def files_by(annotator: str, files: Iterable[Path]) -> set[Path]:
    """Theirs, and those that belong to no project."""
    states = cache(_states)
    places = ((file, _place(file)) for file in files)
    return {file for file, p in places if p is None or _user(p, states(p.project)) == annotator}


def placed(found: Iterable[tuple[Path, Annotation]], corpus: Path) -> Iterator[Annotation]:
    """Each file's annotation, with the document and the annotator that its path tells."""
    states, n_unfinished = cache(_states), 0
    for file, annotation in found:
        if not (place := _place(file)):
            yield replace(annotation, name=name_in(corpus, file))
            continue
        user = _user(place, states(place.project))
        state = states(place.project).get(place.document, {}).get(user, "FINISHED")
        n_unfinished += state != "FINISHED"
        yield replace(
            annotation,
            name=Path(place.document).stem,
            task=(place.project, place.document),
            annotator=user,
            # What was imported may be a model's guesses. It counts only if it is named on its own.
            is_done=user != _AS_IMPORTED or file == corpus,
            is_final=place.folder == "curation",
        )
    if n_unfinished:
        warnings.warn(
            f"{n_unfinished:,} annotation(s) in {corpus} were opened but not marked as finished. "
            "They are read like the others, and may hold pre-annotations that nobody corrected.",
            stacklevel=1,
        )


def _place(file: Path) -> _Place | None:
    folder = file.absolute().parent
    if folder.name == "source" and (folder.parent / "annotation" / file.name).is_dir():
        return _Place(folder.parent, folder.name, file.name, _AS_IMPORTED)
    if folder.suffix and folder.parent.name in ("annotation", "curation"):
        return _Place(folder.parents[1], folder.parent.name, folder.name, file.stem)
    return None


def _user(place: _Place, states: States) -> str:
    """Some versions add a long random number to the name, which may itself end in a digit."""
    users = states.get(place.document, {})
    fitting = (u for u in users if re.fullmatch(rf"{re.escape(u)}(_*\d{{12,}})?", place.stem))
    return max(fitting, key=len, default=place.stem)


def _states(project: Path) -> States:
    states: States = {}
    for path in project.glob("exportedproject*.json"):
        text = Source(path).text().removeprefix("\ufeff")
        try:
            for entry in json.loads(text).get("annotation_documents") or ():
                states.setdefault(entry["name"], {})[entry["user"]] = entry["state"]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CorefError(f"{path} is damaged ({error!r}). Export it again.") from None
    return states
