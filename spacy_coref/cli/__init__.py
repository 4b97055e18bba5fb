"""The command line. Commands import spaCy and torch inside their functions, to start quickly."""

import functools
from collections.abc import Callable

import typer

from spacy_coref.cli.agree import agree
from spacy_coref.cli.cast import cast
from spacy_coref.cli.compare import compare
from spacy_coref.cli.convert import convert
from spacy_coref.cli.evaluate import evaluate
from spacy_coref.cli.finetune import finetune
from spacy_coref.cli.inspect import inspect
from spacy_coref.cli.predict import predict
from spacy_coref.cli.render import render
from spacy_coref.cli.resolve import resolve
from spacy_coref.cli.score import score
from spacy_coref.cli.tables import tables
from spacy_coref.cli.train import train
from spacy_coref.document import CorefError

app = typer.Typer(
    help="Coreference resolution for spaCy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _add(command: Callable[..., None], **settings: bool) -> None:
    """Register a command, whose bad input ends in one message and not in a traceback."""

    @functools.wraps(command)
    def run(*args: object, **kwargs: object) -> None:
        try:
            command(*args, **kwargs)
        except BrokenPipeError:
            raise  # the reader left, as `head` does; Typer ends quietly
        except (CorefError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None

    app.command(context_settings=settings)(run)


COMMANDS: list[Callable[..., None]] = [
    predict,
    resolve,
    render,
    cast,
    tables,
    convert,
    inspect,
    score,
    compare,
    agree,
    evaluate,
    finetune,
]
for _command in COMMANDS:
    _add(_command)
# Its other options are overrides for the config.
_add(train, allow_extra_args=True, ignore_unknown_options=True)
