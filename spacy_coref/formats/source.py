"""A text file that is being read, which knows how to name a place in it."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BufferedReader, TextIOWrapper
from pathlib import Path

import webencodings

from spacy_coref.document import CorefError
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.selection import Selection

# A bad byte is let through as a lone surrogate, to be reported with its line. Python's own
# "surrogateescape" does so only for bytes over 127, which is not enough for UTF-16.
ESCAPE_BAD_BYTES = "spacy_coref.escape"
_BAD_BYTE = re.compile("[\udc00-\udcff]")
_BAD_BYTE_OR_NUL = re.compile("[\0\udc00-\udcff]")


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(ESCAPE_BAD_BYTES, _escape)


def find_codec(encoding: str | None) -> codecs.CodecInfo:
    try:
        "".encode(encoding or "utf-8")  # refuses codecs such as "hex" too
    except (LookupError, UnicodeError):
        raise CorefError(
            f"There is no text encoding {encoding!r}. Give a name such as cp1252 or shift_jis."
        ) from None
    codec = codecs.lookup(encoding or "utf-8")
    # Python's "utf-16" reads only files with a mark. Without one, the order is that of Windows.
    return codecs.lookup(f"{codec.name}-le") if codec.name in ("utf-16", "utf-32") else codec


def decoded(file: BufferedReader, encoding: str | None) -> TextIOWrapper:
    """The file as text, with its line endings and any byte-order mark.

    The mark overrules `encoding`, whose default is UTF-8. Pass what is read to `check_text`.
    """
    unmarked = webencodings.Encoding(encoding, find_codec(encoding))
    _, found = webencodings.decode(file.peek(3)[:3], unmarked)
    return TextIOWrapper(file, found.codec_info.name, ESCAPE_BAD_BYTES, newline="")


def check_text(text: str, name: object, line: int = 1, *, allow_nul: bool = False) -> None:
    """Refuse what could not be decoded. `line` is the number of the text's first line."""
    if not (bad := (_BAD_BYTE if allow_nul else _BAD_BYTE_OR_NUL).search(text)):
        return
    line += len(re.findall("\r\n?|\n", text[: bad.start()]))
    if bad[0] == "\0":
        problem = "there is a NUL character, as in binary data or in UTF-16 without a mark"
        remedy, example = "Remove it", "utf-16"
    else:
        problem = f"the text is not UTF-8, or is damaged (byte 0x{ord(bad[0]) - 0xDC00:02X})"
        remedy, example = "Save the file as UTF-8", "cp1252"
    raise CorefError(
        f"{name}, line {line}: {problem}. "
        f"{remedy}, or name the encoding, as in --encoding {example}."
    )


@dataclass(frozen=True)
class Source:
    path: Path
    format: str = ""
    # False accepts a file that has tokens but no coreference layer, as input to a model.
    annotated: bool = True
    # Where the reader counts what a Document has no place for.
    losses: Losses = field(default_factory=Losses)
    # For a file that is neither UTF-8 nor marked by a byte-order mark.
    encoding: str | None = None
    # Numbered lines to read in place of the whole file.
    excerpt: Sequence[tuple[int, str]] | None = None
    selection: Selection = field(default_factory=Selection)

    @contextmanager
    def open(self) -> Iterator[TextIOWrapper]:
        with self.path.open("rb") as file, decoded(file, self.encoding) as text:
            yield text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line without its ending, numbered from 1."""
        if self.excerpt is not None:
            yield from self.excerpt
            return
        with self.open() as file:
            for number, line in enumerate(file, 1):
                # UTF-16 shows by the first line. A later NUL may be a corpus's own.
                check_text(line, self.path, number, allow_nul=number > 1)
                # Files that were joined with `cat` have their byte-order marks inside.
                yield number, line.rstrip("\r\n").removeprefix("\ufeff")

    def text(self) -> str:
        """The whole file, with its line endings and any byte-order mark."""
        with self.open() as file:
            text = file.read()
        check_text(text, self.path, allow_nul=True)
        return text

    def error(self, line: int, problem: str) -> CorefError:
        return CorefError(f"{self.path}, line {line}: {problem}")

    def no_coreference(self, reason: str) -> CorefError:
        return CorefError(f"{self.path} has no coreference annotation: {reason}")
