"""A training run that can be killed and started again. `spacy train` cannot, and starts by
deleting the models of the run before.
"""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_before_to_disk_callback,
    create_evaluation_callback,
    create_train_batches,
)
from spacy.util import resolve_dot_names
from thinc.api import Config

from spacy_coref.annotations.context import get_requested_scheme
from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.pipeline.component import find_component
from spacy_coref.storage.model_files import save_model
from spacy_coref.training.calibration import calibrate
from spacy_coref.training.checkpoints import RunState, load_checkpoint, save_checkpoint
from spacy_coref.training.run_folder import CHECKPOINT, COMPACT, CONFIG, MODEL, open_run
from spacy_coref.training.settings import IDLE_DROPOUT, read_settings

_METRICS = {
    "coref_muc_f": "MUC",
    "coref_b_cubed_f": "B3",
    "coref_ceaf_e_f": "CEAF",
    "coref_conll_f": "CoNLL",
    "coref_lea_f": "LEA",
    "coref_mentions_r": "mention recall",
}


@dataclass(frozen=True)
class Progress:
    step: int
    n_steps: int
    epoch: int
    loss: float  # the mean since the last report
    seconds: float
    scores: dict[str, Any]  # empty between evaluations

    def __str__(self) -> str:
        figures = {label: self.scores[key] for key, label in _METRICS.items() if key in self.scores}
        for name, own in self.scores.get("coref_conll_per_scheme", {}).items():
            figures[name] = own["f"]
        return (
            f"step {self.step}/{self.n_steps}  epoch {self.epoch + 1}  "
            f"loss {self.loss:.3f}  {self.seconds / 60:.1f} min"
        ) + "".join(f"  {label} {100 * value:.1f}" for label, value in figures.items())


def train(
    config: Config, output: Path, *, checkpoint_every: int | None = None, gpu_id: int = -1
) -> Iterator[Progress | str]:
    """Train, or go on with the run in `output`, and yield what there is to report."""
    run = open_run(config, output)
    if (output / MODEL).exists():
        yield f"This run is finished. Its pipeline is in {output / MODEL}."
        if not (run.step and run.data):
            yield "It has no record of its data. If that has changed, choose another folder."
        return
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise CorefError(f"{error}. Leave out --gpu-id to train on the CPU.") from error
    nlp = init_nlp(config, use_gpu=gpu_id)
    settings = read_settings(nlp, from_first_release=run.data is None)
    names = [settings["train_corpus"], settings["dev_corpus"]]
    corpus, dev = resolve_dot_names(nlp.config.interpolate(), names)
    component, dev_examples = find_component(nlp), list(dev(nlp))
    for example in dev_examples:
        component.trained.schemes.get(get_requested_scheme(example.predicted))
    if not (output / CONFIG).exists():
        with staged(output / CONFIG) as draft:
            config.to_disk(draft, interpolate=False)

    if "dropout" in config["training"]:
        yield IDLE_DROPOUT
    if done := run.step:
        yield f"Resuming after step {done} of {settings['max_steps']}."
    batches = create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    every = checkpoint_every or min(math.ceil(settings["max_steps"] / 10), 100)
    # spaCy's default logger would only repeat what is yielded.
    logger = settings["logger"] if "logger" in config["training"] else _no_logger
    log, finish_logging = logger(nlp, sys.stderr, sys.stderr)
    settings |= {"log": log, "checkpoint_every": every}
    try:
        yield from _take_steps(nlp, batches, dev_examples, settings, run, output / CHECKPOINT)
    finally:
        finish_logging()

    if counts := ", ".join(f"{n:,} {kind}" for kind, n in component.gold_counts.items()):
        yield f"Gold mentions in steps {done + 1} to {run.step}: {counts}"
    calibrate(component, dev_examples)
    save_run(create_before_to_disk_callback(settings["before_to_disk"])(nlp), output)
    yield f"Saved the pipeline to {output / MODEL}."


def _take_steps(
    nlp: Language,
    batches: Iterator[tuple[int, list[Example]]],
    dev_examples: Sequence[Example],
    settings: dict[str, Any],
    run: RunState,
    checkpoint: Path,
) -> Iterator[Progress | str]:
    """spaCy's own loop cannot start in the middle."""
    component, optimizer = find_component(nlp), settings["optimizer"]
    n_steps, done = settings["max_steps"], run.step
    evaluate = create_evaluation_callback(nlp, lambda _: dev_examples, settings["score_weights"])
    losses: list[float] = []  # of each step since the last evaluation
    n_reported, n_words, started = 0, 0, time.monotonic()
    # The steps already done still draw their batches and call back, so the rest are as they were.
    for step, (epoch, batch) in enumerate(islice(batches, n_steps), 1):
        if settings["before_update"]:
            settings["before_update"](nlp, {"step": step - 1, "epoch": epoch})
        n_words += sum(map(len, batch))
        evaluates = step >= done and (step % settings["eval_frequency"] == 0 or step == n_steps)
        saves = step > done and (evaluates or step % settings["checkpoint_every"] == 0)
        if step == done:
            load_checkpoint(checkpoint, component.trained, optimizer)
        elif step > done:
            losses.append(component.update(batch, sgd=optimizer)[component.name])
            run.step = step
        optimizer.step_schedules()
        # Before the evaluation, which is the likeliest place to run out of memory.
        if saves:
            save_checkpoint(checkpoint, component.trained, optimizer, run)
        score, scores = evaluate() if evaluates else (None, {})
        seconds = time.monotonic() - started
        if score is not None:
            run.scores.append((score, step))
            nlp.meta["performance"] = {k: v for k, v in scores.items() if k != "speed"}
        if step > done:
            info = {
                "epoch": epoch,
                "step": step,
                "score": score,
                "other_scores": scores,
                "losses": {component.name: sum(losses)},
                "checkpoints": run.scores,
                "seconds": int(seconds),
                "words": n_words,
            }
            settings["log"](info if evaluates else None)
        if saves:
            yield Progress(step, n_steps, epoch, fmean(losses[n_reported:]), seconds, scores)
            losses = [] if evaluates else losses
            n_reported = len(losses)
        if evaluates and step < n_steps:
            _, best = max(run.scores, key=lambda evaluation: evaluation[0])
            if 0 < settings["patience"] <= step - best:
                yield f"Stopped by training.patience: no score has beaten that of step {best}."
                return


def _no_logger(*_: object) -> tuple[Callable, Callable]:
    return lambda info: None, lambda: None


def save_run(nlp: Language, output: Path) -> None:
    component = find_component(nlp)
    trained = component.trained
    encoder = get_encoder(trained.model)
    if isinstance(encoder, TransformerEncoder) and encoder.adapts_its_base:
        block = (
            trained.architecture or nlp.config.interpolate()["components"][component.name]["model"]
        )
        save_model(replace(trained, architecture=block), output / COMPACT, compact=True)
    # Last, as it marks the run as finished.
    with staged(output / MODEL) as draft:
        nlp.to_disk(draft)
