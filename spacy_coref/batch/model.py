"""A model as a job uses it: loaded late, and run on one batch of texts at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.report import JobError
from spacy_coref.batch.texts import Text
from spacy_coref.document import CorefError
from spacy_coref.pipeline.long_runs import MAX_STRETCH_CHARACTERS, check_token_lengths
from spacy_coref.storage.bundled import is_bundled

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


@dataclass(frozen=True)
class Model:
    """Any kind of model name, and settings for it. None leaves one as it was saved."""

    pretrained: str | None = None
    scheme: str | None = None
    threshold: float | None = None
    precision: str | None = None
    lang: str | None = None
    cast_file: str | None = None

    @property
    def files(self) -> list[Path]:
        """The user's own, which no result may replace."""
        return [Path(self.cast_file)] if self.cast_file else []

    def for_fiction(self) -> Model:
        """With `litbank` as its scheme, if it is a bundled model and none was chosen."""
        is_ours = self.pretrained is None or is_bundled(self.pretrained)
        return replace(self, scheme="litbank") if is_ours and self.scheme is None else self

    @cached_property
    def nlp(self) -> Language:
        """Loaded when the first text needs it, so that bad input is refused without a wait."""
        from spacy_coref.pipeline import loader

        settings = {name: value for name, value in asdict(self).items() if value is not None}
        name, lang = settings.pop("pretrained", None), settings.pop("lang", None)
        if self.cast_file:
            settings["cast_file"] = str(self.cast_file)  # a config cannot hold a Path
        try:
            nlp = loader.load_pipeline(name, settings, lang=lang)
            for own in loader.coref_names(nlp):
                nlp.get_pipe(own).load()  # type: ignore[attr-defined]
        except (CorefError, OSError) as error:
            raise JobError(str(error)) from None
        return nlp

    def run(
        self,
        batch: Sequence[Text],
        refuse: Callable[[Text, CorefError], None],
        on_progress: Callable[[float], None] | None = None,
    ) -> Iterator[tuple[Text, Doc]]:
        """Each text with its clusters, which are under the default prefix whatever the model's.

        A text that is too much for the model goes to `refuse`. No Doc outlives the iteration.
        """
        from spacy_coref.annotations.clusters import DEFAULT_PREFIX, get_clusters
        from spacy_coref.annotations.quotations import Prediction, get_quotations, set_prediction
        from spacy_coref.pipeline import loader

        nlp = self.nlp
        prefix = loader.cluster_prefix(nlp)
        for name in loader.coref_names(nlp):
            nlp.get_pipe(name).on_progress = on_progress  # type: ignore[attr-defined]
        # The vocabulary would otherwise grow for as long as the stream lasts.
        with nlp.memory_zone():
            texts, docs = [], []
            for text in batch:
                try:
                    docs.append(self._doc_of(text))
                    texts.append(text)
                except CorefError as error:
                    refuse(text, CorefError(f"{text.place}: {error}"))
            for text, doc in zip(texts, nlp.pipe(docs), strict=True):
                if prefix != DEFAULT_PREFIX:
                    found = Prediction(get_clusters(doc, prefix), get_quotations(doc, prefix))
                    set_prediction(doc, found)
                yield text, doc

    def _doc_of(self, text: Text) -> Doc:
        from spacy_coref.annotations.documents import to_doc
        from spacy_coref.annotations.prose import read_prose
        from spacy_coref.markup import make_doc

        nlp = self.nlp
        if len(text.text) > nlp.max_length and {"parser", "ner"} & {*nlp.pipe_factories.values()}:
            raise CorefError(
                f"the text is longer than the {nlp.max_length:,} characters that spaCy allows the "
                f"parser or entity recogniser of {self.pretrained}. Split it, or give the folder "
                "of the coreference component alone as the model."
            )
        if text.document is None:
            doc = make_doc(nlp, text.text, text.markup)
        else:
            doc = to_doc(replace(text.document, clusters=()), nlp.vocab)
        prose = read_prose(doc) if len(text.text) > MAX_STRETCH_CHARACTERS else None
        check_token_lengths(prose.doc if prose else doc)
        return doc
