"""Output that appears whole or not at all, and never in place of an input."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from spacy_coref.document import CorefError
from spacy_coref.formats.files import brat_text, format_in_name, walk

# Stands for standard input among inputs, and for standard output among outputs.
STANDARD_STREAM = Path("-")


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse a corpus file that cannot be written, or that is an input under whatever name.

    An input folder stands for all its files, and a brat file for its text too.
    """
    check_outputs(_with_brat_text(output), inputs)


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    files = (file for path in inputs for file in (walk(path) if path.is_dir() else [path]))
    read = {
        _identity(sys.stdin if path == STANDARD_STREAM else path)
        for file in files
        for path in _with_brat_text(file)
    } - {None}
    for output in outputs:
        is_stdout = output == STANDARD_STREAM
        if _identity(sys.stdout if is_stdout else output) in read:
            raise CorefError(
                f"{'Standard output' if is_stdout else output} is the input too, "
                "and would be overwritten. Write to another name."
            )
        if not is_stdout:
            check_writable(output)


def check_writable(path: Path) -> None:
    # A Path has lost one of the two slashes. A single letter is a Windows drive.
    if re.match(r"[A-Za-z][\w+.-]+:/", path.as_posix()):
        raise CorefError(
            f"{path.as_posix().replace(':/', '://', 1)} is a URL. "
            "Write to a local or mounted path, and copy the result from there."
        )
    if path.is_file() and not os.access(path, os.W_OK):
        raise CorefError(f"{path} is read-only. Write to another name.")


def is_stream(path: Path) -> bool:
    """A pipe or a device is written to and never replaced. So is the file behind /dev/stdout."""
    if path.is_file():
        return _identity(path) == _identity(sys.stdout)
    return path.exists() and not path.is_dir()


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A path to write in place of `path`. On success it is moved there, with any file beside it."""
    check_writable(path)
    if is_stream(path):
        with TemporaryDirectory() as folder:
            yield (draft := Path(folder, path.name))
            with draft.open("rb") as written, path.open("ab") as out:
                shutil.copyfileobj(written, out)
        return
    path = path.resolve()
    # On the same file system, so that moving is one step.
    nearest = next(parent for parent in path.parents if parent.exists())
    with TemporaryDirectory(dir=nearest, prefix=".coref-") as folder:
        yield Path(folder, path.name)
        _give_ordinary_modes(Path(folder))
        path.parent.mkdir(parents=True, exist_ok=True)
        for draft in sorted(Path(folder).iterdir(), reverse=True):
            if draft.is_dir() and path.is_dir():
                for child in sorted(draft.iterdir()):
                    put_in_place(child, path / child.name)
            else:
                put_in_place(draft, path.with_name(draft.name))


def put_in_place(draft: Path, path: Path) -> None:
    """Move in one step. A file that is replaced passes on its mode."""
    if path.is_file():
        shutil.copymode(path, draft)
    draft.replace(path)


def partial_name(path: Path) -> Path:
    """A free name for unfinished work, which no reader of `path`'s format will pick up."""
    names = (f"{path.name}{f'.{n}' if n > 1 else ''}.partial" for n in count(1))
    return next(free for name in names if not os.path.lexists(free := path.with_name(name)))


def _give_ordinary_modes(folder: Path) -> None:
    """Some libraries, such as safetensors, save files that only their owner can read."""
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    # A new file shows the mode, whereas the umask can be read only by changing it for all threads.
    (probe := folder / ".coref-mode").touch()
    for path in files:
        shutil.copymode(probe, path)
    probe.unlink()


def _with_brat_text(path: Path) -> list[Path]:
    return [path, brat_text(path)] if format_in_name(path) == "brat" else [path]


def _identity(file: Path | IO[Any]) -> tuple[int, int] | None:
    """None unless it is a regular file: one terminal may well be both input and output."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError, AttributeError):  # missing, or a stream without a descriptor
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
