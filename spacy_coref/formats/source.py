"""A text file that is being read, which knows how to name a place in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy_coref.document import CorefError
from spacy_coref.formats.losses import Losses


@dataclass(frozen=True)
class Source:
    path: Path
    format: str = ""
    # False accepts a file that has tokens but no coreference layer, as input to a model.
    annotated: bool = True
    # Where the reader counts what a Document has no place for.
    losses: Losses = field(default_factory=Losses)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line without its ending, numbered from 1."""
        try:
            with self.path.open(encoding="utf-8-sig") as file:
                for number, line in enumerate(file, 1):
                    # Files that were joined with `cat` have their byte-order marks inside.
                    yield number, line.removesuffix("\n").removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise self._not_utf8() from None

    def text(self) -> str:
        """The whole file, with its line endings and any byte-order mark."""
        try:
            return self.path.read_bytes().decode()
        except UnicodeDecodeError:
            raise self._not_utf8() from None

    def error(self, line: int, problem: str) -> CorefError:
        return CorefError(f"{self.path}, line {line}: {problem}")

    def no_coreference(self, reason: str) -> CorefError:
        return CorefError(f"{self.path} has no coreference annotation: {reason}")

    def _not_utf8(self) -> CorefError:
        with self.path.open("rb") as file:
            bad = (
                n for n, line in enumerate(file, 1) if line.decode(errors="ignore").encode() != line
            )
            return self.error(next(bad, 1), "the text is not UTF-8. Save the file as UTF-8.")
