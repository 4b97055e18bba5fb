"""All that a run needs to go on after it is killed, in one file that is replaced whole."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from thinc.api import Optimizer, torch2xp, xp2torch

from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.schemes import Schemes
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.storage.model_files import Trained

FORMAT_VERSION = 1


def save_checkpoint(path: Path, trained: Trained, optimizer: Optimizer, step: int) -> None:
    tensors, counts = {"random": torch.get_rng_state()}, {}
    for name, (key, weight) in _weights(trained).items():
        tensors[name] = weight.detach()
        if key in optimizer.mom1:
            tensors[f"mom1.{name}"] = xp2torch(optimizer.mom1[key])
            tensors[f"mom2.{name}"] = xp2torch(optimizer.mom2[key])
            counts[name] = optimizer.nr_update[key]
    state = {"version": FORMAT_VERSION, "step": step, "counts": counts, **trained.schemes.to_dict()}
    with staged(path) as draft:
        safetensors.torch.save_file(tensors, draft, metadata={"state": json.dumps(state)})


def load_checkpoint(path: Path, trained: Trained, optimizer: Optimizer) -> int:
    """Restore the model and the optimiser, and return the number of steps done."""
    try:
        tensors = safetensors.torch.load_file(path)
        with safe_open(path, "pt") as file:
            state = json.loads(file.metadata()["state"])
    except SafetensorError as error:
        raise CorefError(f"{path} is damaged. Delete it to start again. ({error})") from error
    if state["version"] > FORMAT_VERSION:
        raise CorefError(f"{path} was written by a later release. Upgrade spacy-neural-coref.")
    for name, (key, weight) in _weights(trained).items():
        weight.data.copy_(tensors[name])
        if name in state["counts"]:
            moments: Any = (torch2xp(tensors[f"mom{n}.{name}"].to(weight.device)) for n in (1, 2))
            optimizer.mom1[key], optimizer.mom2[key] = moments
            optimizer.nr_update[key] = state["counts"][name]
    trained.schemes = Schemes.from_dict(state)
    torch.set_rng_state(tensors["random"])
    return state["step"]


def _weights(trained: Trained) -> dict[str, tuple[tuple[int, str], torch.Tensor]]:
    """Each weight that trains, with the key that the optimiser knows it by."""
    encoder, head = get_encoder(trained.model), get_head(trained.model)
    assert isinstance(encoder, TransformerEncoder)
    owners = {
        "head": (head.id, dict(head.ranker.named_parameters())),
        "encoder": (encoder.backbone.id, encoder.backbone.trainable()),
    }
    return {
        f"{part}.{name}": ((owner, name), weight)
        for part, (owner, weights) in owners.items()
        for name, weight in weights.items()
    }
