"""A training run that can be killed and started again. `spacy train` cannot, and starts by
deleting the models of the run before.

    config.cfg, checkpoint.safetensors   from the start
    compact/, model/                     at the end
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import Config

from spacy_coref.annotations.context import get_requested_scheme
from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.pipeline.component import NeuralCoref, find_component
from spacy_coref.storage.model_files import save_model
from spacy_coref.training.calibration import calibrate
from spacy_coref.training.checkpoints import load_checkpoint, save_checkpoint

CHECKPOINT = "checkpoint.safetensors"


@dataclass(frozen=True)
class Progress:
    step: int
    n_steps: int
    epoch: int
    loss: float  # the mean since the last report
    seconds: float
    scores: dict[str, Any] | None


def train(
    config: Config, output: Path, *, checkpoint_every: int | None = None, gpu_id: int = -1
) -> Iterator[Progress | str]:
    """Train, or go on with the run in `output`, and yield what there is to report."""
    _check_folder(config, output)
    if (output / "model").exists():
        yield f"This run is finished. Its pipeline is in {output / 'model'}."
        return
    nlp = init_nlp(config, use_gpu=gpu_id)
    component, filled = find_component(nlp), nlp.config.interpolate()
    settings = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    _check_pipeline(nlp, component, settings)
    corpus, dev = resolve_dot_names(filled, [settings["train_corpus"], settings["dev_corpus"]])
    dev_examples = list(dev(nlp))
    for example in dev_examples:
        component.trained.schemes.get(get_requested_scheme(example.predicted))
    optimizer, n_steps = settings["optimizer"], settings["max_steps"]
    checkpoint_every = checkpoint_every or min(math.ceil(n_steps / 10), 100)
    if not (output / "config.cfg").exists():
        with staged(output / "config.cfg") as draft:
            config.to_disk(draft, interpolate=False)

    done = 0
    if (output / CHECKPOINT).exists():
        done = load_checkpoint(output / CHECKPOINT, component.trained, optimizer)
        yield f"Resuming after step {done} of {n_steps}."
    batches = create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    losses, started = [], time.monotonic()
    for step, (epoch, batch) in enumerate(islice(batches, n_steps), 1):
        # The steps already done still draw their batches, so the rest get the same ones.
        if step > done:
            losses.append(component.update(batch, sgd=optimizer)[component.name])
            evaluates = step % settings["eval_frequency"] == 0 or step == n_steps
            if evaluates or step % checkpoint_every == 0:
                save_checkpoint(output / CHECKPOINT, component.trained, optimizer, step)
                scores = nlp.evaluate(dev_examples) if evaluates else None
                nlp.meta["performance"] = {k: v for k, v in (scores or {}).items() if k != "speed"}
                loss, losses = sum(losses) / len(losses), []
                yield Progress(step, n_steps, epoch, loss, time.monotonic() - started, scores)
        optimizer.step_schedules()

    if counts := ", ".join(f"{n:,} {kind}" for kind, n in component.gold_counts.items()):
        yield f"Gold mentions in steps {done + 1} to {n_steps}: {counts}"
    calibrate(component, dev_examples)
    save_run(nlp, output)
    yield f"Saved the pipeline to {output / 'model'}."


def _check_folder(config: Config, output: Path) -> None:
    if not (output / "config.cfg").exists() or (output / "meta.json").exists():
        if any(output.glob("[!.]*")):
            raise CorefError(f"{output} holds other files, and no run. Choose another folder.")
    elif load_config(output / "config.cfg").interpolate() != config.interpolate():
        raise CorefError(
            f"{output} holds a run with other settings: see its config.cfg. "
            "Give the same settings to resume it, or choose another folder."
        )


def _check_pipeline(nlp: Language, component: NeuralCoref, settings: dict[str, Any]) -> None:
    if len(nlp.pipeline) > 1 or not isinstance(get_encoder(component.model), TransformerEncoder):
        raise CorefError(
            "This command trains neural_coref alone, with spacy_coref.TransformerEncoder.v1. "
            "Use `spacy train` for other pipelines."
        )
    if settings["max_steps"] < 1 or settings["max_epochs"] > 0:
        raise CorefError("A run is counted in steps. Set training.max_steps, and max_epochs to -1.")
    if settings["accumulate_gradient"] != 1:
        raise CorefError("Set training.accumulate_gradient to 1, and raise the batcher's `words`.")
    if component.settings.mentions_key is not None:
        raise CorefError("Train with mentions_key = null, and set it when you load the pipeline.")


def save_run(nlp: Language, output: Path) -> None:
    component = find_component(nlp)
    trained = component.trained
    encoder = get_encoder(trained.model)
    if isinstance(encoder, TransformerEncoder) and encoder.adapts_its_base:
        block = (
            trained.architecture or nlp.config.interpolate()["components"][component.name]["model"]
        )
        save_model(replace(trained, architecture=block), output / "compact", compact=True)
    # Last, as it marks the run as finished.
    with staged(output / "model") as draft:
        nlp.to_disk(draft)
