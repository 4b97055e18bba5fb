"""What a job has to say besides its results."""

import logging
from contextlib import AbstractContextManager, nullcontext

from spacy_coref.document import CorefError


class JobError(CorefError):
    """The model or the output is at fault and not the input, so no other input is worth trying."""


class Report:
    """Counts the bad inputs, and logs them with the notes. A subclass can show more."""

    def __init__(self) -> None:
        self.n_errors = 0

    def error(self, error: Exception | str) -> None:
        self.n_errors += 1
        self.say(f"Error: {error}")

    def note(self, message: str) -> None:
        self.say(f"Note: {message}")

    def say(self, message: str) -> None:
        logging.getLogger("spacy_coref").warning(printable(message))

    def progress(self, name: str, *, n_texts: int, n_bytes: int, total_bytes: int) -> None:
        """Told what is done so far. The total is 0 where the input has no known end."""

    def paused(self) -> AbstractContextManager[None]:
        """Around each write to a terminal."""
        return nullcontext()


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))
