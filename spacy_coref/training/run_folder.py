"""The folder of a run, which goes on only with the settings and the data that it began with."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy.util import load_config
from thinc.api import Config

from spacy_coref.document import CorefError
from spacy_coref.formats.files import walk
from spacy_coref.training.checkpoints import RunState, read_run_state

# From the start, and then at the end.
CONFIG, CHECKPOINT = "config.cfg", "checkpoint.safetensors"
COMPACT, MODEL = "compact", "model"
# Where `finetune` puts the documents, before the start.
SPLIT = "documents"
TRAIN, DEV = f"{SPLIT}/train.spacy", f"{SPLIT}/dev.spacy"
# The files that the readers take from a folder.
_CORPUS_SUFFIXES = (".spacy", ".json", ".jsonl")


def open_run(config: Config, output: Path) -> RunState:
    """The state of the run in `output`, or of a new one. Nothing is written."""
    config = config.interpolate()
    refuse_other_files(output)
    if (output / CONFIG).exists() and load_config(output / CONFIG).interpolate() != config:
        raise CorefError(
            f"{output} holds a run with other settings: see its {CONFIG}. "
            "Give the same settings to resume it, or choose another folder."
        )
    paths = {path for path in _paths(config.get("corpora", {})) if Path(path).exists()}
    data = {path: _digest(Path(path), output) for path in sorted(paths)}
    if not (output / CHECKPOINT).exists():
        return RunState(data=data)
    run = read_run_state(output / CHECKPOINT)
    for path, digest in (run.data or {}).items():
        if data.get(path, digest) != digest:
            raise CorefError(
                f"The data in {path} differs from what the run in {output} was trained with. "
                "Choose another folder to train on it, or put the old data back."
            )
    return run


def refuse_other_files(output: Path) -> None:
    if not (output / CONFIG).exists() or (output / "meta.json").exists():
        files = {path.relative_to(output).as_posix() for path in output.glob("[!.]*")}
        files |= {path.relative_to(output).as_posix() for path in output.glob(f"{SPLIT}/[!.]*")}
        if files - {SPLIT, TRAIN, DEV}:
            raise CorefError(f"{output} holds other files, and no run. Choose another folder.")


def _paths(block: Mapping[str, Any]) -> Iterator[str]:
    for key, value in block.items():
        if isinstance(value, Mapping):
            yield from _paths(value)
        elif key == "path" and isinstance(value, str):
            yield value


def _digest(path: Path, output: Path) -> str:
    """Of the contents, in the order in which they are read. The run may lie among them."""
    files = [path]
    if path.is_dir():
        files = [
            file
            for file in walk(path)
            if file.suffix.lower() in _CORPUS_SUFFIXES
            and not file.resolve().is_relative_to(output.resolve())
        ]
    digest = hashlib.sha256()
    for file in filter(Path.is_file, files):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
