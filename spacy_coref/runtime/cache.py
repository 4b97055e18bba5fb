"""Results kept on disk by key. A cache that is damaged or cannot be written costs only time."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spacy_coref.formats.staging import staged

_SUFFIX = ".int8"
_MAX_FILES = 8


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """A file holds its content's checksum and then the content.

    It is read and closed, never mapped, so that on Windows too another process can replace it.
    """
    # RuntimeError: a container's user may have no home folder.
    with suppress(OSError, RuntimeError), _path(key).open("rb") as file:
        checksum, content = file.read(4), file.read()
        if _checksum(content) == checksum:
            return content
    content = make()
    with suppress(OSError, RuntimeError):
        with staged(path := _path(key)) as draft:
            draft.write_bytes(_checksum(content) + content)
        for old in sorted(path.parent.glob(f"*{_SUFFIX}"), key=os.path.getmtime)[:-_MAX_FILES]:
            with suppress(OSError):  # on Windows, while another process reads it
                old.unlink()
    return content


def _checksum(content: bytes) -> bytes:
    """It guards against damage alone, and a CRC is quicker than a hash."""
    return zlib.crc32(content).to_bytes(4)


def _path(key: str) -> Path:
    if folder := os.environ.get("SPACY_COREF_CACHE"):
        return Path(folder, key + _SUFFIX)
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches, "spacy_coref", key + _SUFFIX)
