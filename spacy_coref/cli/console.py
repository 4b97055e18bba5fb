"""A job's messages on standard error, with a progress bar where that is a terminal."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from spacy_coref.batch.report import Report, printable


@contextmanager
def console_report() -> Iterator[Report]:
    """Ends the command with status 1 if an input was bad."""
    report = _ConsoleReport()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: report.say(f"Warning: {message}")
            yield report
    finally:
        report.stop()
    if report.n_errors:
        raise typer.Exit(1)


class _ConsoleReport(Report):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        super().__init__()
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
        self._task = self._bar.add_task("", total=None, n_texts=0)

    def say(self, message: str) -> None:
        with self.paused():
            typer.echo(printable(message), err=True)

    def progress(self, name: str, *, n_texts: int, n_bytes: int, total_bytes: int) -> None:
        if sys.stderr.isatty():
            self._bar.update(
                self._task,
                description=printable(name),
                completed=n_bytes,
                total=total_bytes or None,
                n_texts=n_texts,
            )
            self._bar.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_shown = self.stop()
        yield
        if was_shown:
            self._bar.start()

    def stop(self) -> bool:
        """Returns whether the bar was shown."""
        if was_shown := self._bar.live.is_started:
            self._bar.stop()
        return was_shown
