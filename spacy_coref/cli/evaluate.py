"""`evaluate`: predict and score in one step."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.cli import score_options as options
from spacy_coref.cli.loading import PrecisionOption, SchemeOption, ThresholdOption


def evaluate(
    model: Annotated[str, typer.Argument(help="A bundled model, a package or a pipeline folder.")],
    corpus: Annotated[
        list[Path],
        typer.Argument(help="Annotated files or folders, GAP, WinoBias, or bracketed cases."),
    ],
    as_json: options.Json = False,
    format: options.Format = None,
    gold_tokens: Annotated[
        bool,
        typer.Option("--gold-tokens", help="Show the model the tokens, sentences and speakers."),
    ] = False,
    scheme: SchemeOption = None,
    threshold: ThresholdOption = None,
    precision: PrecisionOption = None,
    gpu_id: Annotated[int, typer.Option(help="The GPU to run on, or -1 for the CPU.")] = -1,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save the response in a corpus file.")
    ] = None,
    singletons: options.Singletons = True,
    lea_self_links: options.SelfLinks = False,
    per_document: options.PerDocument = False,
    errors: options.Errors = False,
    examples: options.Examples = 3,
    samples: options.Samples = 2000,
    seed: options.Seed = 0,
) -> None:
    """Run a model on annotated text and score it, with confidence intervals."""
    from spacy_coref.annotations.corpora import write_documents
    from spacy_coref.evaluation import tables
    from spacy_coref.evaluation import test_sets as inputs

    with options.plain_warnings():
        kind, items = inputs.read_test_set(corpus, format)
        if kind != "corpus":
            inputs.refuse_corpus_options(
                kind,
                gold_tokens=gold_tokens,
                no_singletons=not singletons,
                lea_self_links=lea_self_links,
                per_document=per_document,
            )
        if output:
            inputs.check_output(output, corpus)

        # Only now, so that bad input is refused without a wait.
        from spacy_coref.evaluation import challenges
        from spacy_coref.evaluation.predictor import Predictor
        from spacy_coref.evaluation.responses import on_whole_words, respond
        from spacy_coref.metrics.reports import Rules, ScoredCorpus
        from spacy_coref.metrics.resampling import Resampling

        chosen = {"scheme": scheme, "threshold": threshold, "precision": precision}
        predictor = Predictor(model, {k: v for k, v in chosen.items() if v is not None}, gpu_id)
        resampling = Resampling(samples, seed)
        if kind == "corpus":
            responses = respond(predictor, items, gold_tokens=gold_tokens)
            rules = Rules(singletons=singletons, lea_self_links=lea_self_links)
            report = ScoredCorpus.of(zip(items, responses, strict=True), rules).report(
                resampling,
                intervals=True,
                by_genre=True,
                by_document=per_document,
                errors=errors,
                examples=examples,
            )
        else:
            outcome = challenges.EVALUATORS[kind](predictor, items, resampling)
            responses = outcome.responses
            report = {**outcome.figures, "wrong": outcome.wrong()} if errors else outcome.figures
        report["schemes"] = sorted({response.scheme for response in responses if response.scheme})
        options.show(json.dumps(report, indent=2) if as_json else tables.format_test(kind, report))
        if output:
            for loss, count in write_documents(on_whole_words(responses), output).items():
                typer.echo(f"{output} cannot hold {loss}: {count}", err=True)
