"""A model run over texts that may each need their own scheme, with plain documents as results."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import spacy
from rich.console import Console
from rich.progress import track
from spacy.language import Language
from spacy.tokens import Doc

from spacy_coref.annotations.context import request_scheme
from spacy_coref.annotations.documents import to_doc, to_document
from spacy_coref.document import DEFAULT_SCHEME, CorefError, Document
from spacy_coref.models.schemes import Schemes
from spacy_coref.pipeline import loader
from spacy_coref.pipeline.component import NeuralCoref
from spacy_coref.pipeline.long_runs import tokenise


@dataclass(frozen=True)
class Request:
    name: str
    # Raw text, or a document whose tokens, sentences and speakers the model may see.
    content: str | Document
    scheme: str | None = None
    singletons: bool = False  # whether that scheme marks them


@dataclass(frozen=True)
class Predictor:
    model: str  # a bundled model, a package or a folder
    # Settings of the component. A scheme here overrules those of the requests.
    settings: Mapping[str, Any] = field(default_factory=dict)
    gpu_id: int = -1
    lang: str | None = None  # of the texts, if not the model's own

    def predict(self, requests: Sequence[Request]) -> list[Document]:
        """A document for each request, on the tokens that the pipeline left."""
        if self.gpu_id >= 0:
            _use_gpu(self.gpu_id)
        by_scheme = defaultdict(list)
        for position, request in enumerate(requests):
            by_scheme[self.settings.get("scheme", request.scheme)].append(position)
        predictions: dict[int, Document] = {}
        for scheme, positions in by_scheme.items():
            documents = self._run([requests[position] for position in positions], scheme)
            predictions.update(zip(positions, documents, strict=True))
        return [predictions[position] for position in range(len(requests))]

    def _run(self, requests: Sequence[Request], scheme: str | None) -> Iterable[Document]:
        nlp = loader.load_pipeline(self.model, self.settings, scheme=scheme, lang=self.lang)
        prefix = loader.cluster_prefix(nlp)
        scheme = scheme or loader.coref_config(nlp).get("scheme")
        if ours := [pipe for _, pipe in nlp.pipeline if isinstance(pipe, NeuralCoref)]:
            scheme = self._known(ours[-1].trained.schemes, scheme, requests[0].singletons)
        docs = nlp.pipe(_unannotated(request.content, nlp, scheme) for request in requests)
        console = Console(stderr=True)
        quiet = not console.is_terminal
        docs_shown = track(docs, "Predicting", total=len(requests), console=console, disable=quiet)
        for request, doc in zip(requests, docs_shown, strict=True):
            yield replace(to_document(doc, prefix=prefix), name=request.name, scheme=scheme)

    def _known(self, schemes: Schemes, scheme: str | None, singletons: bool) -> str:
        """A corpus's new scheme gives way to the model's nearest. A setting does not."""
        is_new = scheme not in (None, DEFAULT_SCHEME, *schemes.known)
        nearest = schemes.nearest(singletons=singletons)
        if not (is_new and nearest) or "scheme" in self.settings:
            return schemes.get(scheme).name
        warnings.warn(
            f"{self.model} has not learnt the scheme {scheme!r}, so it is scored under "
            f"{nearest.name!r}, the nearest that it has.",
            stacklevel=1,
        )
        return nearest.name


def _use_gpu(gpu_id: int) -> None:
    try:
        spacy.require_gpu(gpu_id)
    except ValueError as error:
        raise CorefError(f"{error}. Leave out --gpu-id to run on the CPU.") from None


def _unannotated(content: str | Document, nlp: Language, scheme: str | None) -> Doc:
    if isinstance(content, str):
        # Not `nlp.make_doc`, whose limit on length is there for the parser.
        doc = tokenise(content, nlp.tokenizer)
    else:
        doc = to_doc(replace(content, clusters=(), scheme=None), nlp.vocab)
    if scheme:
        request_scheme(doc, scheme)
    return doc
