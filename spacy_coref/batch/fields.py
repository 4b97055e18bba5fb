"""What `predict` and `resolve` add to a record."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from spacy_coref.batch.texts import Text

if TYPE_CHECKING:
    from spacy_coref.view import CorefView


@dataclass(frozen=True)
class Predict:
    names: ClassVar = ("clusters", "coref_entities", "split_antecedents")

    def __call__(self, text: Text, view: CorefView) -> dict[str, Any]:
        data = view.to_json()
        results = {"clusters": data["clusters"], "coref_entities": data["entities"]}
        parts = [entity["parts"] for entity in data["entities"]]
        # Where the corpus reader looks for them. Any in the record were about its old clusters.
        if any(parts) or "split_antecedents" in text.record:
            results["split_antecedents"] = parts
        return results


@dataclass(frozen=True)
class Resolve:
    names: ClassVar = ("resolved_text", "coref_edits")

    options: Mapping[str, Any]  # fields of `rewriting.options.Options`

    def __call__(self, text: Text, view: CorefView) -> dict[str, Any]:
        resolution = view.resolve(**self.options).to_json()
        return {"resolved_text": resolution["text"], "coref_edits": resolution["edits"]}


Fields = Predict | Resolve
