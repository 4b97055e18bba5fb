"""A model's run over many inputs, which streams its results and outlasts a bad input."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.inputs import Input
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Writer
from spacy_coref.batch.report import JobError, Report
from spacy_coref.batch.texts import BATCH_SIZE, Text, batches, read_texts
from spacy_coref.document import CorefError

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_coref.view import CorefView


class Job:
    writer: Writer  # that of the current output

    def __init__(
        self, paths: dict[Input, Path], model: Model, report: Report, batch_size: int | None = None
    ) -> None:
        self.paths = paths
        self.model = model
        self.report = report
        self._batch_size = batch_size
        self._total_bytes = sum(source.size for source in paths)
        self._n_texts = self._n_bytes = self._end_of_input = 0
        self._has_results = self._has_lost_a_file = False

    def run(self, process: Callable[[Input], None]) -> None:
        """Process each input in turn, with its output open."""
        for path, sources in groupby(self.paths, key=self.paths.__getitem__):
            with self.writing(path):
                self.each(sources, process)

    def each(self, sources: Iterable[Input], process: Callable[[Input], None]) -> bool:
        """Report the bad inputs and go on. Returns whether all could be read to their ends."""
        for source in sources:
            self._n_bytes = self._end_of_input
            self._end_of_input += source.size
            self._show_progress(source)
            try:
                if source.problem:
                    raise CorefError(source.problem)
                process(source)
            except (JobError, BrokenPipeError):
                raise
            except (CorefError, OSError) as error:
                self.report.error(error)
                self._has_lost_a_file = True
        return not self._has_lost_a_file

    @contextmanager
    def writing(self, path: Path) -> Iterator[None]:
        """An old file gives way only to a finished one. Bad records do not make it unfinished."""
        self.writer = writer = Writer(path)
        self._has_results = self._has_lost_a_file = False
        n_errors = self.report.n_errors
        try:
            with closing(writer):
                yield
            if self.report.n_errors > n_errors and not self._has_results:
                writer.discard()
            elif not (self._has_lost_a_file and path.exists()):
                writer.put_in_place()
        finally:
            if writer.draft:
                self.report.note(
                    f"{path} is not written. The results so far are in {writer.draft}."
                )

    def write(self, result: str | bytes, *, is_result: bool = True) -> None:
        """`is_result` is false for what is written even without texts, such as a header."""
        with self.report.paused() if self.writer.is_terminal else nullcontext():
            self.writer.write(result)
        self._has_results |= is_result

    def docs(
        self, source: Input, *, only: str | None = None
    ) -> Generator[tuple[Text, Doc], None, None]:
        """Each text with its clusters. A Doc must not be used once the next has been asked for."""

        def refuse(text: Text, error: CorefError) -> None:
            if source.format != "records":
                raise error
            self.report.error(error)

        # Another program may wait for the answer to one line before it sends the next.
        size = self._batch_size or (1 if source.stdin else BATCH_SIZE)
        texts = (text for text in read_texts(source, self.report) if only in (None, text.name))
        for batch in batches(texts, size):
            n_bytes = sum(text.size for text in batch)
            yield from self.model.run(batch, refuse, partial(self._show_progress, source, n_bytes))
            self._n_texts += len(batch)
            self._n_bytes += n_bytes
            self._show_progress(source)

    def views(self, source: Input) -> Iterator[tuple[Text, CorefView]]:
        for text, doc in self.docs(source):
            from spacy_coref.view import CorefView

            yield text, CorefView(doc)
        self.write("", is_result=False)  # an input without texts still gets its output file

    def _show_progress(self, source: Input, batch_bytes: int = 0, share: float = 0) -> None:
        """`share` is how much of the current batch is done."""
        n_bytes = min(self._n_bytes + int(share * batch_bytes), self._end_of_input)
        self.report.progress(
            str(source), n_texts=self._n_texts, n_bytes=n_bytes, total_bytes=self._total_bytes
        )
