"""The component's `model`, as spaCy's tools expect it to be."""

from collections.abc import Callable

from spacy.tokens import Doc
from thinc.api import Model

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel, Outcome, Task, Trained


class DocModel(Model[list[Doc], Outcome]):
    """It takes Docs, and is one object before and after the weights are read.

    `spacy debug model` needs both. It shares its layers with the model that does the work, which
    may be built only when its files are opened.
    """

    def __init__(self, model: CorefModel | None, scheme: str | None) -> None:
        super().__init__("neural_coref", _forward)
        self.scheme = scheme
        self.trained: Trained | None = None
        if model is not None:
            self._share(model)

    def hold(self, trained: Trained) -> None:
        self.trained = trained
        self._share(trained.model)

    def _share(self, model: CorefModel) -> None:
        self.name, self.layers[:] = model.name, model.layers
        for name in model.ref_names:
            self.set_ref(name, model.maybe_get_ref(name))


def _forward(model: DocModel, docs: list[Doc], is_train: bool) -> tuple[Outcome, Callable]:
    if model.trained is None:
        raise CorefError("The model has no weights yet. Call the component's load() first.")
    scheme = model.trained.schemes.get(model.scheme)
    return model.trained.model([Task(doc, scheme) for doc in docs], is_train)
