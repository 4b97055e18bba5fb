"""Results kept on disk by key. A cache that is damaged or cannot be written costs only time."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spacy_coref.formats.staging import staged

_COMPILED = ".int8"
# Of each suffix.
_MAX_FILES = 8


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """A compiled encoder."""
    if (content := read(key + _COMPILED)) is None:
        write(key + _COMPILED, content := make())
    return content


def read(name: str) -> bytes | None:
    """A file holds its content's checksum and then the content.

    It is read and closed, never mapped, so that on Windows too another process can replace it.
    """
    # RuntimeError: a container's user may have no home folder.
    with suppress(OSError, RuntimeError), _path(name).open("rb") as file:
        checksum, content = file.read(4), file.read()
        if _checksum(content) == checksum:
            return content
    return None


def write(name: str, content: bytes) -> None:
    with suppress(OSError, RuntimeError):
        with staged(path := _path(name)) as draft:
            draft.write_bytes(_checksum(content) + content)
        for old in sorted(path.parent.glob(f"*{path.suffix}"), key=os.path.getmtime)[:-_MAX_FILES]:
            with suppress(OSError):  # on Windows, while another process reads it
                old.unlink()


def _checksum(content: bytes) -> bytes:
    """It guards against damage alone, and a CRC is quicker than a hash."""
    return zlib.crc32(content).to_bytes(4)


def _path(name: str) -> Path:
    if folder := os.environ.get("SPACY_COREF_CACHE"):
        return Path(folder, name)
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches, "spacy_coref", name)
