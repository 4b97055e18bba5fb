"""Results kept on disk by key. A cache that is damaged or cannot be written costs only time."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spacy_coref.formats.staging import staged

_SUFFIX = ".int8"
_MAX_FILES = 8


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """A file holds its content's SHA-256 and then the content."""
    # RuntimeError: a container's user may have no home folder.
    with suppress(OSError, RuntimeError), _path(key).open("rb") as file:
        checksum, content = file.read(32), file.read()
        if hashlib.sha256(content).digest() == checksum:
            return content
    content = make()
    with suppress(OSError, RuntimeError):
        with staged(path := _path(key)) as draft:
            draft.write_bytes(hashlib.sha256(content).digest() + content)
        for old in sorted(path.parent.glob(f"*{_SUFFIX}"), key=os.path.getmtime)[:-_MAX_FILES]:
            old.unlink()
    return content


def _path(key: str) -> Path:
    if folder := os.environ.get("SPACY_COREF_CACHE"):
        return Path(folder, key + _SUFFIX)
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches, "spacy_coref", key + _SUFFIX)
