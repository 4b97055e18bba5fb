"""All that a run needs to go on after it is killed, in one file that is replaced whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from thinc.api import Optimizer, torch2xp, xp2torch

from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged
from spacy_coref.models.contract import Trained
from spacy_coref.models.encoder.backbone import Backbone
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.head_shim import TYPE_WEIGHTS
from spacy_coref.models.schemes import Schemes
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.storage.permissions import refuse_unreadable

# Version 1 lacks the weights that score entity types.
FORMAT_VERSION = 2


@dataclass
class RunState:
    """How far a run has come. Checkpoints of the first release hold only the step."""

    step: int = 0
    # A hash of each corpus, by its path.
    data: dict[str, str] | None = None
    # (score, step) of each evaluation before this step's.
    scores: list[tuple[float, int]] = field(default_factory=list)


def save_checkpoint(path: Path, trained: Trained, optimizer: Optimizer, run: RunState) -> None:
    tensors, counts = {"random": torch.get_rng_state()}, {}
    if (device := get_head(trained.model).device).type != "cpu":
        tensors[f"random.{device.type}"] = torch.get_device_module(device).get_rng_state(device)
    for name, (key, weight) in _weights(trained).items():
        tensors[name] = weight.detach()
        if key in optimizer.mom1:
            tensors[f"mom1.{name}"] = xp2torch(optimizer.mom1[key])
            tensors[f"mom2.{name}"] = xp2torch(optimizer.mom2[key])
            counts[name] = optimizer.nr_update[key]
    state = {"version": FORMAT_VERSION, "counts": counts, **vars(run), **trained.schemes.to_dict()}
    with staged(path) as draft:
        safetensors.torch.save_file(tensors, draft, metadata={"state": json.dumps(state)})


def read_run_state(path: Path) -> RunState:
    with _opened(path) as (_, state):
        scores = [(score, step) for score, step in state.get("scores", ())]
        return RunState(state["step"], state.get("data"), scores)


def load_checkpoint(path: Path, trained: Trained, optimizer: Optimizer) -> None:
    """Restore the model, the optimiser and the random generators."""
    with _opened(path) as (file, state):
        for name, (key, weight) in _weights(trained).items():
            if state["version"] == 1 and name.startswith(f"head.{TYPE_WEIGHTS}"):
                continue
            weight.data.copy_(file.get_tensor(name))
            if name in state["counts"]:
                for n, moments in enumerate((optimizer.mom1, optimizer.mom2), 1):
                    moment: Any = torch2xp(file.get_tensor(f"mom{n}.{name}").to(weight.device))
                    moments[key] = moment
                optimizer.nr_update[key] = state["counts"][name]
        trained.schemes = Schemes.from_dict(state)
        _backbone(trained).learning = True
        torch.set_rng_state(file.get_tensor("random"))
        device = get_head(trained.model).device
        if (name := f"random.{device.type}") in file.keys():  # noqa: SIM118
            torch.get_device_module(device).set_rng_state(file.get_tensor(name), device)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
    refuse_unreadable(path)
    try:
        # Not mapped: the optimiser keeps these tensors, and Windows cannot replace a mapped file.
        with safe_open(path, "pt", backend="pread") as file:
            state = json.loads((file.metadata() or {})["state"])
            if state["version"] > FORMAT_VERSION:
                raise CorefError(
                    f"{path} was written by a later release. Upgrade spacy-neural-coref."
                )
            yield file, state
    except (SafetensorError, KeyError) as error:
        raise CorefError(f"{path} is damaged. Delete it to start again. ({error})") from error


def _backbone(trained: Trained) -> Backbone:
    encoder = get_encoder(trained.model)
    assert isinstance(encoder, TransformerEncoder)
    return encoder.backbone


def _weights(trained: Trained) -> dict[str, tuple[tuple[int, str], torch.Tensor]]:
    """Each weight that trains, with the key that the optimiser knows it by."""
    backbone, head = _backbone(trained), get_head(trained.model)
    owners = {
        "head": (head.id, dict(head.ranker.named_parameters())),
        "encoder": (backbone.id, backbone.trainable()),
    }
    return {
        f"{part}.{name}": ((owner, name), weight)
        for part, (owner, weights) in owners.items()
        for name, weight in weights.items()
    }
