"""A progress bar on standard error, drawn only where that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from spacy_coref.cli.inputs import Input
from spacy_coref.cli.outputs import printable


class ProgressBar:
    """Counts the bytes of the inputs. Standard input has no known end, so there it only pulses."""

    def __init__(self, inputs: list[Input]) -> None:
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[n_texts]:,} done"),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=sum(i.size for i in inputs) or None, n_texts=0)
        self._n_texts = 0
        self._position = self._end_of_input = 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        with self._bar:
            yield

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Make way for something else that is written to the terminal."""
        was_shown = self._bar.live.is_started
        if was_shown:
            self._bar.stop()
        yield
        if was_shown:
            self._bar.start()

    def begin(self, source: Input) -> None:
        self._position = self._end_of_input
        self._end_of_input += source.size
        self._bar.update(self._task, description=printable(str(source)), completed=self._position)

    def advance_within(self, n_bytes: int, share: float) -> None:
        """Show that this share of the current batch is done."""
        position = min(self._position + int(share * n_bytes), self._end_of_input)
        self._bar.update(self._task, completed=position)

    def advance(self, n_texts: int, n_bytes: int) -> None:
        self._n_texts += n_texts
        self._position = min(self._position + n_bytes, self._end_of_input)
        self._bar.update(self._task, completed=self._position, n_texts=self._n_texts)
