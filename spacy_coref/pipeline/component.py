"""The `neural_coref` component."""

import threading
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.quotations import set_prediction
from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel, Trained
from spacy_coref.models.device import Device
from spacy_coref.models.doc_model import DocModel
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.schemes import Schemes
from spacy_coref.models.span_ranker import (
    DEFAULT_ARCHITECTURE,
    get_encoder,
    set_precision,
    start_untrained,
)
from spacy_coref.pipeline.distillation import Distillation
from spacy_coref.pipeline.learning import LOSS_WEIGHT, learn_schemes, training_tasks
from spacy_coref.pipeline.long.reader import Reader
from spacy_coref.pipeline.long.stream import Stream
from spacy_coref.pipeline.predicting import predict_clusters
from spacy_coref.pipeline.scorer import warn_of_other_schemes
from spacy_coref.pipeline.settings import Settings
from spacy_coref.storage.catalogue import find_model
from spacy_coref.storage.hub import load_base
from spacy_coref.storage.model_files import (
    build_model,
    load_model,
    pack,
    save_model,
    unpack,
)

# Shared by all components, as a lock in each would keep a pipeline from being pickled.
_LOADING = threading.RLock()


class NeuralCoref(TrainablePipe):
    """Finds the mentions that refer to the same thing, and writes them to `doc.spans`.

    The factory cannot tell `add_pipe` from `spacy.load`, so `pretrained` is read on first use,
    unless weights came some other way before then.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: CorefModel | None,
        name: str,
        *,
        settings: Settings,
        scorer: Callable | None,
    ) -> None:
        self.vocab = vocab
        self.model = DocModel(model, settings.scheme)
        self.name = name
        self.cfg: dict[str, Any] = {}
        self.scorer = scorer
        self.settings = settings
        # Gold mentions seen in training, and how many of them were skipped, by reason.
        self.gold_counts: Counter[str] = Counter()
        # Told the share of a long Doc that is done, after each of its segments.
        self.on_progress: Callable[[float], None] | None = None
        self._configured_model = model
        self._device = Device()
        self._distillation: Distillation | None = None

    def load(self) -> Self:
        """Read the weights now and not on first use, and check the scheme against them."""
        self.trained.schemes.get(self.settings.scheme)
        return self

    @property
    def trained(self) -> Trained:
        with _LOADING:
            if self.model.trained is None:
                if self.settings.pretrained is None:
                    raise CorefError(
                        f"The component {self.name!r} has no weights, as `pretrained` is null. "
                        "Name a model there, or call nlp.initialize and train it."
                    )
                self.from_disk(find_model(self.settings.pretrained))
                self._check_language()
            assert self.model.trained is not None
            return self.model.trained

    def predict(self, docs: Iterable[Doc]) -> list[list[StoredCluster]]:
        return list(predict_clusters(self.trained, list(docs), self.settings, self.on_progress))

    def stream(self) -> Stream:
        """A function to call on each part of one text, such as its chapters."""
        scheme = self.trained.schemes.get(self.settings.scheme)
        return Stream(Reader(self.trained.model, scheme, self.settings))

    def set_annotations(self, docs: Iterable[Doc], clusters: list[list[StoredCluster]]) -> None:
        for doc, own in zip(docs, clusters, strict=True):
            set_prediction(doc, own, self.settings.span_cluster_prefix)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        teacher: str | None = None,
        train_in_int8: bool = False,
    ) -> None:
        """Start from `pretrained` or, if that is null, from an untrained head or a `teacher`'s."""
        validate_get_examples(get_examples, "NeuralCoref.initialize")
        if self.settings.pretrained is not None:
            self.from_disk(find_model(self.settings.pretrained))
            self.trained.lang = self.vocab.lang
        else:
            architecture = DEFAULT_ARCHITECTURE if self._configured_model is None else None
            model = self._configured_model or build_model(DEFAULT_ARCHITECTURE)
            load_base(get_encoder(model), self.settings.encoder_path)
            start_untrained(model, next(iter(get_examples())).predicted)
            self._adopt(Trained(model, self.vocab.lang, Schemes(), architecture))
        if isinstance(encoder := get_encoder(self.trained.model), TransformerEncoder):
            encoder.backbone.copies.trains_in_int8 = train_in_int8
        self._distillation = None
        if teacher is not None:
            taught = load_model(find_model(teacher), None, None)
            docs = (example.predicted for example in get_examples())
            self._distillation = Distillation(taught, self.trained, docs)
        learn_schemes(self.trained, get_examples(), self.settings.span_cluster_prefix)
        self.load()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """`drop` reaches a Thinc encoder only. The head has its own dropout setting."""
        examples = list(examples)
        validate_examples(examples, "NeuralCoref.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if any(len(example.predicted) for example in examples):
            set_dropout_rate(self.trained.model, drop)
            prefix = self.settings.span_cluster_prefix
            tasks = training_tasks(self.trained, examples, prefix, self.gold_counts)
            # Backprop takes the loss's weight, where a typed Model's would take an Outcome.
            learner: Distillation | Model = self._distillation or self.trained.model
            outcome, backprop = learner.begin_update(tasks)
            backprop(LOSS_WEIGHT)
            losses[self.name] += outcome.loss * LOSS_WEIGHT
            if sgd:
                self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: object = None) -> tuple[float, float]:
        """The loss on the examples' own labels, and what the model's backprop takes: its weight.

        `scores` is not read. The loss needs scores for the gold mentions, which pruning may have
        dropped from a prediction, so the model runs again, with the head's dropout as in training.
        """
        examples, prefix = list(examples), self.settings.span_cluster_prefix
        validate_examples(examples, "NeuralCoref.get_loss")
        if not any(len(example.predicted) for example in examples):
            return 0.0, LOSS_WEIGHT
        tasks = training_tasks(self.trained, examples, prefix, Counter())
        return self.trained.model.predict(tasks).loss * LOSS_WEIGHT, LOSS_WEIGHT

    def use_params(self, params: dict) -> Iterator[None]:
        yield from super().use_params(params) if self.model.trained else [None]

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples, prefix = list(examples), self.settings.span_cluster_prefix
        if trained := self.model.trained:
            warn_of_other_schemes(examples, trained.schemes.get(self.settings.scheme).name)
        return super().score(examples, **{"span_cluster_prefix": prefix, **kwargs})

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        """All that it stores is the field `model`. The vocabulary is the pipeline's to save."""
        Path(path).mkdir(parents=True, exist_ok=True)
        if "model" not in exclude:
            save_model(self.trained, Path(path))

    def from_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> Self:
        if "model" not in exclude:
            with self._device.chosen():
                trained = load_model(Path(path), self._configured_model, self.settings.encoder_path)
            self._adopt(trained)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder, exclude=exclude)
            return pack(Path(folder))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            unpack(bytes_data, Path(folder))
            return self.from_disk(folder, exclude=exclude)

    def _check_language(self) -> None:
        if len({self.trained.lang, self.vocab.lang} - {"xx", ""}) == 2:
            warnings.warn(
                f"The model {self.settings.pretrained!r} is for the language "
                f"{self.trained.lang!r}, and this pipeline's is {self.vocab.lang!r}. "
                "Set `pretrained` to a model that was trained on this language.",
                stacklevel=1,
            )

    def _adopt(self, trained: Trained) -> None:
        set_precision(trained.model, self.settings.precision)
        self.model.hold(trained)


def find_component(nlp: Language) -> NeuralCoref:
    for _, component in nlp.components:
        if isinstance(component, NeuralCoref):
            return component
    raise CorefError("The pipeline has no neural_coref component. Add one to its config.")
