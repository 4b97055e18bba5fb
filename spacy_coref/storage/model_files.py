"""A model on disk. One format serves bundled models, saved pipelines and bytes.

coref.json            the format's version, the language, the architecture and the schemes
head.safetensors
adapters.safetensors  in a compact model: what trained of an encoder whose rest is on the hub
encoder/              otherwise: a Hugging Face folder, with any adapters merged in
encoder.bin           or Thinc's bytes, for an encoder of another kind
ranker/               in a cascade that is not compact: its span ranker, in this same format
"""

import warnings
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import srsly
import torch
from spacy.util import load_config, registry

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.schemes import Scheme, Schemes
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.nn.corefqa.head import QuestionAnswerer
from spacy_coref.storage.catalogue import (
    FORMAT_VERSION,
    MANIFEST,
    REMEDY,
    find_model,
    read_manifest,
)
from spacy_coref.storage.garbage_collector import collector_paused
from spacy_coref.storage.hub import load_base, load_folder
from spacy_coref.storage.permissions import refuse_unreadable
from spacy_coref.storage.tensors import holds_tensors, read_tensors, write_tensors

_HEAD, _ADAPTERS = "head.safetensors", "adapters.safetensors"
_LINKER = "linker."  # the tensors that only a span ranker's head has
RANKER = "ranker"


@dataclass
class Trained:
    model: CorefModel
    lang: str
    schemes: Schemes
    # The model's config block. None where the pipeline's own config holds it.
    architecture: dict[str, Any] | None


@dataclass
class Companion:
    """A model that another one consults, and does not train. It is among that one's attrs."""

    name: str

    @cached_property
    def trained(self) -> Trained:
        return load_model(find_model(self.name), None, None)


def build_model(architecture: Mapping[str, Any]) -> CorefModel:
    return registry.resolve({"model": dict(architecture)})["model"]


def save_model(trained: Trained, folder: Path, *, compact: bool = False) -> None:
    """A compact model holds only what training changed, in half precision or 8 bits."""
    folder.mkdir(parents=True, exist_ok=True)
    encoder, head = get_encoder(trained.model), get_head(trained.model)
    dtype = torch.float16 if compact else torch.float32
    write_tensors(head.ranker.state_dict(), folder / _HEAD, dtype)
    base = None
    if not isinstance(encoder, TransformerEncoder):
        encoder.to_disk(folder / "encoder.bin")
    elif compact:
        base = encoder.backbone.fingerprint()
        # Whole layers are several times the size of adapters.
        size = dtype if encoder.backbone.adapter_rank else torch.int8
        write_tensors(encoder.backbone.trainable(), folder / _ADAPTERS, size)
    else:
        encoder.backbone.save(folder / "encoder")
    copied = {}
    if RANKER in trained.model.attrs and not compact:
        save_model(trained.model.attrs[RANKER].trained, folder / RANKER)
        copied = {RANKER: trained.model.attrs[RANKER].name}
    manifest = {
        "version": FORMAT_VERSION,
        "lang": trained.lang,
        "compact": compact,
        "base_fingerprint": base,
        "token_width": head.token_width,
        **trained.schemes.to_dict(),
        "architecture": trained.architecture,
        **copied,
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
    _read_head(folder / _HEAD, head.ranker, schemes)
    if not isinstance(encoder, TransformerEncoder):
        try:
            encoder.from_disk(folder / "encoder.bin")
        except (OSError, ValueError) as error:
            refuse_unreadable(folder / "encoder.bin")
            raise CorefError(f"{folder / 'encoder.bin'} is missing or damaged. {REMEDY}") from error
    elif manifest["compact"]:
        load_base(encoder, encoder_path)
        if encoder.backbone.fingerprint() != manifest["base_fingerprint"]:
            raise CorefError(
                f"The adapters in {folder} were not trained on {encoder_path or encoder.source}. "
                "Give a copy of their own base encoder, or set `pretrained` to null to start "
                "untrained."
            )
        read_tensors(folder / _ADAPTERS, into=encoder.backbone.trainable())
    else:
        load_folder(encoder, folder / "encoder")
    if RANKER in model.attrs:
        if holds_tensors(folder / _HEAD, _LINKER):
            warnings.warn(
                f"{folder} is a span ranker, so the cascade's reader is untrained. "
                "Start from the result of corefqa.cfg.",
                stacklevel=1,
            )
        is_copied = manifest.get(RANKER) == model.attrs[RANKER].name
        _load_companion(model.attrs[RANKER], folder / RANKER if is_copied else None, schemes)
    return Trained(model, manifest["lang"], schemes, architecture)


def _read_head(path: Path, head: torch.nn.Module, schemes: Schemes) -> None:
    prefix = ""
    if isinstance(head, QuestionAnswerer) and holds_tensors(path, _LINKER):
        # CorefQA starts from a span ranker, whose mention scorer is all that the heads share.
        prefix = "finder.scorer."
        schemes.known = {
            s.name: Scheme(s.name, s.row, s.singletons) for s in schemes.known.values()
        }
    read_tensors(path, into=head.state_dict(), prefix=prefix)


def _load_companion(companion: Companion, copy: Path | None, schemes: Schemes) -> None:
    if copy:
        companion.trained = load_model(copy, None, None)
        return
    # The cascade is new, and most of its scores will be the ranker's.
    for name in schemes.known.keys() & companion.trained.schemes.known.keys():
        schemes.known[name].calibration = companion.trained.schemes.known[name].calibration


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
