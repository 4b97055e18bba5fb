"""Output that appears whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A path to write in place of `path`. On success it is moved there, with any file beside it."""
    if path.exists() and not path.is_file() and not path.is_dir():
        # A pipe or a device, such as /dev/stdout, is written to and must not be replaced.
        with TemporaryDirectory() as folder:
            yield (draft := Path(folder, path.name))
            with draft.open("rb") as written, path.open("wb") as out:
                shutil.copyfileobj(written, out)
        return
    path = path.resolve()
    # On the same file system, so that moving is one step.
    nearest = next(parent for parent in path.parents if parent.exists())
    with TemporaryDirectory(dir=nearest, prefix=".coref-") as folder:
        yield Path(folder, path.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        for draft in sorted(Path(folder).iterdir(), reverse=True):
            if draft.is_dir() and path.is_dir():
                for child in sorted(draft.iterdir()):
                    child.replace(path / child.name)
            else:
                draft.replace(path.with_name(draft.name))
