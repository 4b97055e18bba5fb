"""Reading and writing Hugging Face encoders."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from spacy_coref.document import CorefError


def split_revision(source: str) -> tuple[str, str | None]:
    """A hub name may end in `@revision`, so that a config's pin goes when its name is replaced."""
    name, _, revision = source.partition("@")
    return (source, None) if Path(source).exists() else (name, revision or None)


def load_encoder(name: str, revision: str | None, *, n_layers: int | None) -> tuple[Any, Any]:
    """The tokenizer and the fp32 transformer, from a folder or the hub."""
    options = {"revision": revision} | ({"num_hidden_layers": n_layers} if n_layers else {})
    with _quiet():
        try:
            # A pinned revision cannot change, so a cached copy needs no word from the hub.
            tokenizer, transformer, report = _load(name, options, offline=revision is not None)
        except CorefError:
            if revision is None:
                raise
            tokenizer, transformer, report = _load(name, options, offline=False)
    missing = [key for key in report["missing_keys"] if not key.startswith("pooler.")]
    if missing:
        raise CorefError(
            f"The encoder {name!r} lacks {len(missing)} of its tensors, such as {min(missing)}. "
            "Download or copy it again."
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids) or not tokenizer.is_fast:
        raise CorefError(f"The encoder {name!r} has no usable tokenizer. It needs tokenizer.json.")
    if hasattr(transformer, "pooler"):
        transformer.pooler = None
    return tokenizer, transformer


def save_encoder(tokenizer: Any, transformer: Any, folder: Path) -> None:
    with _quiet():
        tokenizer.save_pretrained(folder)
        transformer.save_pretrained(folder)


def _load(name: str, options: dict[str, Any], *, offline: bool) -> tuple[Any, Any, dict]:
    options = options | {"local_files_only": offline}
    try:
        transformer, report = AutoModel.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, **options
        )
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
        # SpanBERT comes with no tokenizer settings, and BERT's default would lose its capitals.
        if getattr(tokenizer, "do_lower_case", False) and "The" in tokenizer.get_vocab():
            tokenizer = AutoTokenizer.from_pretrained(name, do_lower_case=False, **options)
        return tokenizer, transformer, report
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        remedy = (
            "Its files are missing or damaged: copy or install them again."
            if Path(name).is_absolute() or Path(name).exists()
            else "It is downloaded from huggingface.co on first use. Check the name and the "
            "connection, or set `encoder_path` to a folder that holds a copy."
        )
        raise CorefError(f"Cannot load the encoder {name!r}. {remedy} ({error})") from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the reports on tensors that an encoder does not use. Missing ones are our error."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
