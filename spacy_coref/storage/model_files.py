"""A model on disk. One format serves bundled models, saved pipelines and bytes.

coref.json            the format's version, the language, the architecture and the schemes
head.safetensors
adapters.safetensors  in a compact model: what trained of an encoder whose rest is on the hub
encoder/              otherwise: a Hugging Face folder, with any adapters merged in
encoder.bin           or Thinc's bytes, for an encoder of another kind
ranker/               a companion's files, unless the model is compact: see cascade.py
"""

import zipfile
from collections.abc import Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, Protocol

import srsly
import torch
from spacy.util import load_config, registry

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel, Trained
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.head_shim import TYPE_WEIGHTS
from spacy_coref.models.schemes import Schemes
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.storage.adapted import ADAPTERS, load_adapted
from spacy_coref.storage.catalogue import (
    FORMAT_VERSION,
    MANIFEST,
    REMEDY,
    read_manifest,
)
from spacy_coref.storage.garbage_collector import collector_paused
from spacy_coref.storage.hub import load_folder
from spacy_coref.storage.permissions import refuse_unreadable
from spacy_coref.storage.tensors import holds_tensors, read_tensors, write_tensors

HEAD = "head.safetensors"
# The key of a model's attrs under which it may have a Companion.
COMPANION = "companion"


class Companion(Protocol):
    """Whatever a model needs stored beside its encoder and its head."""

    def save(self, folder: Path) -> dict[str, Any]:
        """Returns entries for the manifest."""

    def load(self, folder: Path, manifest: dict[str, Any], schemes: Schemes) -> None: ...


def build_model(architecture: Mapping[str, Any]) -> CorefModel:
    return registry.resolve({"model": dict(architecture)})["model"]


def save_model(trained: Trained, folder: Path, *, compact: bool = False) -> None:
    """A compact model holds only what training changed, in half precision or 8 bits."""
    folder.mkdir(parents=True, exist_ok=True)
    encoder, head = get_encoder(trained.model), get_head(trained.model)
    dtype = torch.float16 if compact else torch.float32
    write_tensors(head.ranker.state_dict(), folder / HEAD, dtype)
    base = None
    if not isinstance(encoder, TransformerEncoder):
        encoder.to_disk(folder / "encoder.bin")
    elif compact:
        base = encoder.backbone.fingerprint()
        # Whole layers are several times the size of adapters.
        size = dtype if encoder.backbone.adapter_rank else torch.int8
        write_tensors(encoder.backbone.trainable(), folder / ADAPTERS, size)
    else:
        encoder.backbone.save(folder / "encoder")
    companion: Companion | None = trained.model.attrs.get(COMPANION)
    manifest = {
        "version": FORMAT_VERSION,
        "lang": trained.lang,
        "compact": compact,
        "base_fingerprint": base,
        "token_width": head.token_width,
        **trained.schemes.to_dict(),
        "architecture": trained.architecture,
        **(companion.save(folder) if companion and not compact else {}),
    }
    srsly.write_json(folder / MANIFEST, manifest)


@collector_paused()
def load_model(folder: Path, model: CorefModel | None, encoder_path: str | None) -> Trained:
    """Read the weights into `model`, or else into one built as the folder says."""
    manifest = read_manifest(folder)
    architecture = None
    if model is None:
        architecture = manifest["architecture"] or _architecture_of_pipeline(folder)
        model = build_model(architecture)
    encoder, head = get_encoder(model), get_head(model)
    head.build(manifest["token_width"])
    schemes = Schemes.from_dict(manifest)
    prefix = head.part_to_read(partial(holds_tensors, folder / HEAD), schemes)
    weights = head.ranker.state_dict()
    if manifest["version"] == 1:
        weights = {name: w for name, w in weights.items() if not name.startswith(TYPE_WEIGHTS)}
    read_tensors(folder / HEAD, into=weights, prefix=prefix)
    if not isinstance(encoder, TransformerEncoder):
        try:
            encoder.from_disk(folder / "encoder.bin")
        except (OSError, ValueError) as error:
            refuse_unreadable(folder / "encoder.bin")
            raise CorefError(f"{folder / 'encoder.bin'} is missing or damaged. {REMEDY}") from error
    elif manifest["compact"]:
        load_adapted(encoder, folder, manifest["base_fingerprint"], encoder_path)
    else:
        load_folder(encoder, folder / "encoder")
    if companion := model.attrs.get(COMPANION):
        companion.load(folder, manifest, schemes)
    return Trained(model, manifest["lang"], schemes, architecture)


def pack(folder: Path) -> bytes:
    """A model's folder as a zip archive, with no dates, so that equal models give equal bytes."""
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes())
    return data.getvalue()


def unpack(data: bytes, folder: Path) -> None:
    try:
        zipfile.ZipFile(BytesIO(data)).extractall(folder)
    except zipfile.BadZipFile as error:
        raise CorefError(f"The model's bytes are damaged. {REMEDY} ({error})") from error


def _architecture_of_pipeline(folder: Path) -> dict[str, Any]:
    path = folder.resolve().parent / "config.cfg"
    if not path.is_file():
        raise CorefError(f"{folder} is part of a pipeline. Give the pipeline's whole folder.")
    components = load_config(path, interpolate=True)["components"]
    architecture = components[folder.resolve().name]["model"]
    if "Listener" in architecture.get("encoder", {}).get("@architectures", ""):
        raise CorefError(
            f"The model in {folder} listens to another component, so it cannot run alone. "
            "Open its pipeline with spacy.load."
        )
    return architecture
