"""The cascade's span ranker, which is a stored model of its own, saved inside the cascade."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from thinc.api import Model

from spacy_coref.models.contract import CorefModel, Trained
from spacy_coref.models.corefqa.architecture import LINKER
from spacy_coref.models.corefqa.cascade import make_cascade
from spacy_coref.models.schemes import Schemes
from spacy_coref.storage.catalogue import find_model
from spacy_coref.storage.model_files import COMPANION, HEAD, load_model, save_model
from spacy_coref.storage.tensors import holds_tensors

# The name of its folder, and of its entry in the manifest.
_RANKER = "ranker"


def build_cascade(
    reader: Model, ranker: str = "en_coref_base", sure: float = 0.9, reader_weight: float = 0.2
) -> CorefModel:
    """spacy_coref.Cascade.v1: only its `reader` trains."""
    stored = StoredRanker(ranker)
    model = make_cascade(reader, stored, sure=sure, reader_weight=reader_weight)
    model.attrs[COMPANION] = stored
    return model


@dataclass
class StoredRanker:
    name: str

    @cached_property
    def trained(self) -> Trained:
        return load_model(find_model(self.name), None, None)

    def save(self, folder: Path) -> dict[str, Any]:
        save_model(self.trained, folder / _RANKER)
        return {_RANKER: self.name}

    def load(self, folder: Path, manifest: dict[str, Any], schemes: Schemes) -> None:
        if holds_tensors(folder / HEAD, LINKER):
            warnings.warn(
                f"{folder} is a span ranker, so the cascade's reader is untrained. "
                "Start from the result of corefqa.cfg.",
                stacklevel=1,
            )
        if manifest.get(_RANKER) == self.name:
            self.trained = load_model(folder / _RANKER, None, None)
            return
        # The cascade is new, and most of its scores will be the ranker's.
        for name in schemes.known.keys() & self.trained.schemes.known.keys():
            schemes.known[name].calibration = self.trained.schemes.known[name].calibration
