"""A model's run over many inputs, which streams its results and outlasts a bad input."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_coref.cli.inputs import STDIN, Input
from spacy_coref.cli.loading import LoadingError, Model
from spacy_coref.cli.outputs import Destination, printable
from spacy_coref.cli.progress import ProgressBar
from spacy_coref.cli.texts import BATCH_SIZE, Text, batches, read_texts
from spacy_coref.document import CorefError

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_coref.view import CorefView

BatchSizeOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        help="The most texts to give the model at once.",
        show_default=f"{BATCH_SIZE}, or 1 from standard input",
        rich_help_panel="Model",
    ),
]


class Job:
    def __init__(
        self,
        inputs: list[Input],
        model: Model,
        destination: Destination,
        *,
        field: str,
        batch_size: int | None = None,
    ) -> None:
        self.model = model
        self.destination = destination
        self._inputs = inputs
        self._field = field
        self._batch_size = batch_size
        self._progress = ProgressBar(inputs)
        self.n_errors = 0

    def run(self, process: Callable[[Input], None]) -> None:
        """Process each input in turn, reporting the bad ones."""
        with self._progress.shown():
            for source in self._inputs:
                self._progress.begin(source)
                try:
                    process(source)
                except (LoadingError, BrokenPipeError):
                    raise
                except (CorefError, OSError) as error:
                    self._report(error)

    def finish(self) -> None:
        if self.n_errors:
            raise typer.Exit(1)

    def texts(self, source: Input) -> Iterator[Text]:
        return read_texts(source, self._field, self._report)

    def docs(self, source: Input, *, only: str | None = None) -> Iterator[tuple[Text, Doc]]:
        """Each text with its clusters. A Doc must not be used once the next has been asked for."""
        # Another program may wait for the answer to one line before it sends the next.
        size = self._batch_size or (1 if source.path == STDIN else BATCH_SIZE)
        texts = (text for text in self.texts(source) if only in (None, text.name))
        for batch in batches(texts, size):
            nlp, n_bytes = self.model.nlp, sum(text.size for text in batch)
            component: Any = nlp.pipeline[-1][1]
            component.on_progress = partial(self._progress.advance_within, n_bytes)
            # The vocabulary would otherwise grow for as long as the stream lasts.
            with nlp.memory_zone():
                docs = nlp.pipe([self._tokenise(text) for text in batch])
                yield from zip(batch, docs, strict=True)
            self._progress.advance(len(batch), n_bytes)

    def views(self, source: Input) -> Iterator[tuple[Text, CorefView]]:
        for text, doc in self.docs(source):
            from spacy_coref.view import CorefView

            yield text, CorefView(doc)
        self.write(source, "")  # an input without texts still gets its output file

    def write(self, source: Input, result: str | bytes) -> None:
        with self._progress.hidden() if self.destination.is_terminal(source) else nullcontext():
            self.destination.write(source, result)

    def say(self, message: str) -> None:
        with self._progress.hidden():
            typer.echo(printable(message), err=True)

    def _tokenise(self, text: Text) -> Doc:
        from spacy_coref.annotations.documents import to_doc

        if text.document is None:
            return self.model.nlp.make_doc(text.text)
        return to_doc(replace(text.document, clusters=()), self.model.nlp.vocab)

    def _report(self, error: Exception) -> None:
        self.n_errors += 1
        self.say(f"Error: {error}")
