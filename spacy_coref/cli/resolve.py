"""`resolve`: the text with its pronouns replaced."""

from functools import partial
from typing import Annotated, Any

import typer

from spacy_coref import batch
from spacy_coref.cli import options
from spacy_coref.cli.console import console_report
from spacy_coref.rewriting.fitted import MIN_PROBABILITY

_option = partial(typer.Option, rich_help_panel="Rewriting")


def _rewriting(
    descriptions: Annotated[
        bool, _option("--descriptions", help='Also replace descriptions such as "the company".')
    ] = False,
    first_in_sentence: Annotated[
        bool, _option("--first-in-sentence", help="Replace only a sentence's first pronoun.")
    ] = False,
    first_per_entity: Annotated[
        bool, _option("--first-per-entity", help="Replace an entity's first pronoun in a sentence.")
    ] = False,
    min_probability: Annotated[
        float, _option(help="Make only edits that are this likely to be right.", min=0, max=1)
    ] = MIN_PROBABILITY,
    brackets: Annotated[
        bool, _option("--brackets", help="Keep each mention, and add the name in brackets.")
    ] = False,
    speakers: Annotated[
        bool, _option("--speakers", help='Also replace "I" and "you" by the speakers\' names.')
    ] = False,
) -> dict[str, Any]:
    """A flag for each field of `rewriting.options.Options`."""
    return dict(locals())


@options.with_groups
def resolve(
    inputs: options.InputGroup,
    output: options.OutputGroup,
    rewriting: Annotated[dict[str, Any], _rewriting],
    model: options.ModelGroup,
    workers: options.RayGroup,
    batch_size: options.BatchSizeOption = None,
) -> None:
    """Replace the pronouns in texts by what they refer to."""
    with console_report() as report:
        batch.resolve(
            inputs,
            output,
            model,
            batch_size=batch_size,
            workers=workers,
            report=report,
            **rewriting,
        )
