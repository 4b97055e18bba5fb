"""A pipeline's licence and sources, which it has from the model that it started from.

They go into its meta.json, where `spacy package` finds them. Sources that it lists already stay.
"""

import json
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from spacy_coref.storage.bundled import BUNDLED

_HERE = Path(__file__).parent
_NOTICES = "LICENSES_SOURCES"
_MORE_CREDITS = {"MiniLM": "credits_distilled.json", "xlm-roberta": "credits_multilingual.json"}


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8"))


def _has_encoder(pipeline: Path, name: str) -> bool:
    """Its encoder tells which bundled model a pipeline is, or started from."""
    files = [pipeline / "config.cfg", *pipeline.glob("*/coref.json")]
    return any(name in path.read_text(encoding="utf-8") for path in files)


def inherit_credits(pipeline: Path, start: Path) -> None:
    """`start` is the folder of a bundled model, or of the component in another pipeline."""
    if start.parent == BUNDLED:
        add_credits(pipeline)
    elif (start.parent / "meta.json").is_file():
        _merge(pipeline, read_json(start.parent / "meta.json"))
        if (start.parent / _NOTICES).is_file():
            shutil.copyfile(start.parent / _NOTICES, pipeline / _NOTICES)


def add_credits(pipeline: Path) -> None:
    """Those of the bundled models."""
    credits = read_json(_HERE / "credits.json")
    # The models teach one another, so they share these sources.
    for encoder, file in _MORE_CREDITS.items():
        if _has_encoder(pipeline, encoder):
            more = read_json(_HERE / file)
            credits |= more | {"sources": credits["sources"] + more["sources"]}
    if _has_encoder(pipeline, "MiniLM"):
        # Apache's terms ask that its text and a notice of the changes go with the altered layers.
        texts = map(_licence_file, ("NOTICE", "LICENSE-APACHE"))
        (pipeline / _NOTICES).write_text("\n".join(texts), encoding="utf-8")
    _merge(pipeline, credits)


def _merge(pipeline: Path, credits: dict[str, Any]) -> None:
    meta, sources = read_json(pipeline / "meta.json"), credits.get("sources") or []
    meta["sources"] = sources + [own for own in meta.get("sources") or [] if own not in sources]
    meta["description"] = meta.get("description") or credits.get("description", "")
    meta["license"] = credits.get("license", "")
    (pipeline / "meta.json").write_text(json.dumps(meta, indent=2), encoding="utf-8")


def _licence_file(name: str) -> str:
    """A wheel has it among its metadata, and a clone at its top."""
    installed = distribution("spacy-neural-coref").read_text(f"licenses/{name}")
    return installed or (_HERE.parents[1] / name).read_text(encoding="utf-8")
