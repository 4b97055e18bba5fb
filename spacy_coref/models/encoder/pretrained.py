"""A tokenizer and a transformer, read from and written to a folder in Hugging Face's format."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from spacy_coref.document import CorefError


class IncompleteEncoder(CorefError):
    """Its message is the fault alone. The remedy depends on where the files came from."""


def split_revision(source: str) -> tuple[str, str | None]:
    """A hub name may end in `@revision`, so that a config's pin goes when its name is replaced."""
    name, _, revision = source.partition("@")
    return (source, None) if Path(source).exists() else (name, revision or None)


def read_pretrained(source: str, *, n_layers: int | None) -> tuple[Any, Any]:
    """The tokenizer and the fp32 transformer."""
    name, revision = split_revision(source)
    layers: dict[str, Any] = {"num_hidden_layers": n_layers} if n_layers else {}
    try:
        with _quiet():
            transformer, report = AutoModel.from_pretrained(
                name, revision=revision, dtype=torch.float32, output_loading_info=True, **layers
            )
            tokenizer = _read_tokenizer(name, revision)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise IncompleteEncoder(str(error)) from error
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise IncompleteEncoder(f"It lacks {len(missing)} of its tensors, such as {min(missing)}.")
    if hasattr(transformer, "pooler"):
        transformer.pooler = None
    return tokenizer, transformer


def write_pretrained(tokenizer: Any, transformer: Any, folder: Path) -> None:
    with _quiet():
        tokenizer.save_pretrained(folder)
        transformer.save_pretrained(folder)
    # safetensors makes files that only their owner can read.
    for path in folder.glob("*.safetensors"):
        shutil.copymode(folder / "config.json", path)


def _read_tokenizer(name: str, revision: str | None) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    # Where its files are missing, transformers makes a tokenizer that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_ids) or not tokenizer.is_fast:
        raise ValueError("It has no usable tokenizer, and needs tokenizer.json.")
    # SpanBERT comes with no tokenizer settings, and BERT's default would lose its capitals.
    if getattr(tokenizer, "do_lower_case", False) and "The" in tokenizer.get_vocab():
        return AutoTokenizer.from_pretrained(name, revision=revision, do_lower_case=False)
    return tokenizer


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide transformers' bars, and its report of the tensors that an encoder does not use.

    It has no such setting for one call, so its own are changed for the process, and put back.
    """
    verbosity = logging.get_verbosity()
    hook = logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **kwargs | {"disable": True}))
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
