"""From a corpus in any format to a better model, with its score before and after."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.util import load_config

from spacy_coref.annotations.corpora import read_to_score, require_mentions
from spacy_coref.document import Document
from spacy_coref.evaluation.predictor import Predictor
from spacy_coref.evaluation.responses import respond
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.schemes import check_scheme
from spacy_coref.formats.selection import Selection
from spacy_coref.metrics.pairing import index_by_name
from spacy_coref.metrics.reports import Rules, ScoredCorpus, compare_responses
from spacy_coref.metrics.resampling import Resampling
from spacy_coref.pipeline.loader import blank_pipeline
from spacy_coref.storage.catalogue import choose_model, find_model, language_of
from spacy_coref.training.credits import inherit_credits
from spacy_coref.training.run import train
from spacy_coref.training.run_folder import DEV, MODEL, TRAIN
from spacy_coref.training.split import hold_out, keep_apart, save_split

OWN_SCHEME = "custom"
_CONFIG = Path(__file__).with_name("finetune.cfg")
# By default, a step for this many words of training data, which makes about three passes.
_WORDS_FOR_A_STEP, _MIN_STEPS, _MAX_STEPS = 300, 20, 400


def finetune(
    corpus: Path | str,
    output: Path | str,
    *,
    model: str | None = None,
    lang: str | None = None,
    dev: Path | str | None = None,
    held_out: float = 0.2,
    scheme: str | None = None,
    steps: int | None = None,
    seed: int = 0,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
    gpu_id: int = -1,
    say: Callable[[str], None] = lambda message: None,
) -> dict[str, Any]:
    """Train `model` further, or go on with the run in `output`. The pipeline is `output/model`.

    Returns what `compare` does, for the model before (`a`) and after (`b`) on the held-out
    documents: those of `dev`, or else that share of the corpus.
    """
    lang = lang and blank_pipeline(lang).lang
    output, model = Path(output), choose_model(model or None, lang)
    check_scheme(scheme)
    start, losses = find_model(model), Losses()

    def read(path: Path) -> list[Document]:
        own = None if path.suffix == ".spacy" else format  # `dev` may be that of an earlier run
        found = read_to_score(path, own, encoding=encoding, selection=selection, losses=losses)
        require_mentions(found, str(path))
        return [replace(d, scheme=scheme or d.scheme or OWN_SCHEME) for d in found]

    documents = read(Path(corpus))
    if dev:
        seen, held = keep_apart(documents, read(Path(dev)))
        losses["documents for training, as their texts are scored on"] += len(documents) - len(seen)
    else:
        seen, held = hold_out(documents, held_out, seed)
    index_by_name(held, str(dev or corpus))
    for label, number in (losses + save_split((seen, held), output)).items():
        say(f"Not used: {number:,} {label}")
    n_words = sum(len(document.words) for document in seen)
    steps = steps or min(max(math.ceil(n_words / _WORDS_FOR_A_STEP), _MIN_STEPS), _MAX_STEPS)
    say(f"Training on {len(seen):,} documents of {n_words:,} words, and holding out {len(held):,}.")
    if empty := [document.name for document in seen if not document.clusters]:
        say(
            f"{len(empty):,} training document(s), such as {empty[0]}, have no mention, and so "
            "teach the model to find none. Take out any that are not annotated yet."
        )
    overrides = {
        "paths.train": str(output / TRAIN),
        "paths.dev": str(output / DEV),
        "system.seed": seed,
        "nlp.lang": lang or language_of(model),
        "components.neural_coref.pretrained": model,
        "training.max_steps": steps,
        "training.eval_frequency": steps,
    }
    for progress in train(load_config(_CONFIG, overrides=overrides), output, gpu_id=gpu_id):
        say(str(progress))
    inherit_credits(output / MODEL, start)

    keys = read_to_score(output / DEV)
    scored = []
    for name in (model, str(output / MODEL)):
        responses = respond(Predictor(name, gpu_id=gpu_id, lang=lang), keys)
        scored.append(ScoredCorpus.of(zip(keys, responses, strict=True), Rules()))
    return compare_responses(scored[0], scored[1], Resampling())
