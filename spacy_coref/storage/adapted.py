"""The encoder of a compact model: a base from the hub, and the weights that trained."""

import zlib
from contextlib import suppress
from pathlib import Path

from thinc.api import get_torch_default_device

from spacy_coref.document import CorefError
from spacy_coref.models.encoder.backbone import Deferred
from spacy_coref.models.encoder.pretrained import split_revision
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.runtime.warm_start import read_start, start_key
from spacy_coref.storage.bundled import BUNDLED
from spacy_coref.storage.hub import cached_folder, is_pinned, load_base
from spacy_coref.storage.tensors import read_tensors

ADAPTERS = "adapters.safetensors"


def load_adapted(
    encoder: TransformerEncoder, folder: Path, fingerprint: str, encoder_path: str | None
) -> None:
    path = folder / ADAPTERS
    # Only a bundled model's files are sure to be there still when the rest is needed.
    key = _start_key(encoder, path) if folder.parent == BUNDLED and not encoder_path else None
    base = cached_folder(*split_revision(encoder.source)) if key else None
    if key and base and (start := read_start(key, base)):
        encoder.defer(
            Deferred(start, str(base), encoder.source, lambda w: read_tensors(path, into=w))
        )
        return
    load_base(encoder, encoder_path)
    if encoder.backbone.fingerprint() != fingerprint:
        raise CorefError(
            f"The adapters in {folder} were not trained on {encoder_path or encoder.source}. "
            "Give a copy of their own base encoder, or set `pretrained` to null to start untrained."
        )
    read_tensors(path, into=encoder.backbone.trainable())
    encoder.backbone.start_key = key


def _start_key(encoder: TransformerEncoder, path: Path) -> str | None:
    """None where the weights cannot be told by their names, or will not run in int8."""
    if is_pinned(encoder.source) and get_torch_default_device().type == "cpu":
        backbone = encoder.backbone
        shape = backbone.n_layers, backbone.adapter_rank, backbone.frozen_share
        with suppress(OSError):
            return start_key(encoder.source, shape, path.parent.name, zlib.crc32(path.read_bytes()))
    return None
