"""A vector for each token, from any Hugging Face encoder."""

from collections.abc import Callable
from typing import cast

import numpy as np
import torch
from spacy.tokens import Doc
from spacy_transformers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor
from torch.nn import functional

from spacy_coref.annotations.context import get_speakers
from spacy_coref.document import CorefError
from spacy_coref.models.encoder.backbone import Backbone, Deferred
from spacy_coref.models.encoder.windows import plan_batches, plan_windows
from spacy_coref.models.encoder.wordpieces import Wordpieces, special_pieces
from spacy_coref.models.encoder.words import Words


class TransformerEncoder(Model[list[Doc], list[Floats2d]]):
    """spacy-transformers' layer holds the model, but its own forward pass is not used.

    That pass cuts wordpieces past the model's limit, and runs all windows at once.
    """

    def __init__(
        self,
        *,
        source: str,
        backbone: Backbone,
        window: int,
        context: int,
        batch_pieces: int,
        speakers: bool,
    ) -> None:
        transformer = TransformerModel(source, get_doc_spans, grad_scaler_config={})
        transformer.layers[0].shims[0] = backbone
        super().__init__(
            "coref_encoder", _forward, init=_init, layers=[transformer], dims={"nO": None}
        )
        # Not Thinc attrs, as saved attrs would overwrite what the config says at load time.
        self.source = source
        self.window = window
        self.context = context
        self.batch_pieces = batch_pieces
        self.speakers = speakers
        self.precision = "auto"
        self.transformer = transformer
        self.backbone = backbone
        # Whether the weights that train and the config together say all there is to it.
        self.adapts_its_base = False

    def load(self, source: str, *, origin: str | None = None) -> None:
        self.backbone.load(source, origin=origin)
        self.adapts_its_base = False
        self._get_ready(self.transformer.transformer.config.hidden_size)

    def defer(self, deferred: Deferred) -> None:
        self.backbone.defer(deferred)
        self.adapts_its_base = True
        self._get_ready(deferred.start.words.shape[1])

    def _get_ready(self, width: int) -> None:
        special_pieces(self.backbone.tokenizer)  # sets it up before threads can share it
        self.set_dim("nO", width, force=True)

    def pieces_of(self, doc: Doc, words: Words) -> Wordpieces:
        speakers = get_speakers(doc) if self.speakers else None
        return Wordpieces.from_words(words, self.backbone.tokenizer, speakers)


def build_encoder(
    name: str = "FacebookAI/roberta-base",
    n_layers: int | None = None,
    window: int = 448,
    context: int = 32,
    batch_pieces: int = 1024,
    adapter_rank: int = 32,
    frozen_share: float = 0.25,
    learn_rate_scale: float = 0.65,
    dropout: bool = False,
    speakers: bool = False,
) -> Model[list[Doc], list[Floats2d]]:
    """spacy_coref.TransformerEncoder.v1"""
    if not 0 <= context <= window // 2 or window < 16:
        raise CorefError("The encoder needs a window of 16 or more, and at most half as context.")
    backbone = Backbone(
        n_layers=n_layers,
        adapter_rank=adapter_rank,
        frozen_share=frozen_share,
        learn_rate_scale=learn_rate_scale,
        dropout=dropout,
    )
    return TransformerEncoder(
        source=name,
        backbone=backbone,
        window=window,
        context=context,
        batch_pieces=batch_pieces,
        speakers=speakers,
    )


def _init(model: TransformerEncoder, X: object = None, Y: object = None) -> None:
    # The component loads it through `storage.hub`. In any other model, transformers finds it.
    if not model.backbone.loaded:
        model.load(model.source)


def _forward(
    model: TransformerEncoder, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    tokenizer = model.backbone.tokenizer
    before, after = special_pieces(tokenizer)
    size = min(model.window, model.backbone.max_pieces) - len(before) - len(after)
    # In training, context would cost time and teach nothing.
    context = 0 if is_train else min(model.context, size // 2)

    # Equal windows run once, so a text annotated under two schemes costs one pass.
    numbers: dict[tuple[int, ...], int] = {}
    plans = []
    for doc in docs:
        words = Words.from_doc(doc)
        pieces = model.pieces_of(doc, words)
        breaks = pieces.starts[words.opens_sentence]
        parts = []
        for window in plan_windows(len(pieces.ids), breaks, size=size, context=context):
            ids = (*before, *pieces.ids[window.context : window.end], *after)
            kept = slice(len(before) + window.start - window.context, len(ids) - len(after))
            parts.append((numbers.setdefault(ids, len(numbers)), kept))
        plans.append((words, pieces, parts))

    encoded = encode_windows(model, list(numbers), is_train)
    nothing = torch.zeros(0, model.get_dim("nO"), device=model.backbone.device)
    vectors = [
        _pool(torch.cat([nothing, *(encoded[n][kept] for n, kept in parts)]), words, pieces, doc)
        for doc, (words, pieces, parts) in zip(docs, plans, strict=True)
    ]

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        live = [(v, xp2torch(d)) for v, d in zip(vectors, d_vectors, strict=True) if v.grad_fn]
        if live:
            outputs, gradients = zip(*live, strict=True)
            torch.autograd.backward(outputs, gradients)
        return docs

    return [cast(Floats2d, torch2xp(v, ops=model.ops)) for v in vectors], backprop


def encode_windows(
    model: TransformerEncoder, windows: list[tuple[int, ...]], train: bool
) -> dict[int, Tensor]:
    """Each window's output, (n_pieces, width), by its number."""
    encoded: dict[int, Tensor] = {}
    # Other padding means other rounding, which quantising would magnify layer by layer.
    exact = not train and model.backbone.runs_in_int8(model.precision)
    lengths = [len(ids) for ids in windows]
    for batch in plan_batches(lengths, max_pieces=model.batch_pieces, exact=exact):
        output = model.backbone.encode(
            [windows[number] for number in batch], precision=model.precision, train=train
        )
        encoded.update(zip(batch, output.unbind(), strict=True))
    return encoded


def _pool(vectors: Tensor, words: Words, pieces: Wordpieces, doc: Doc) -> Tensor:
    """The mean of each token's pieces, or zeros if it has none.

    vectors: (n_pieces, width)
    returns: (n_tokens, width)
    """
    if not len(vectors):
        return vectors.new_zeros(len(doc), vectors.shape[1])
    counts = np.zeros(len(doc), dtype=np.int64)
    counts[words.tokens] = pieces.ends - pieces.starts
    offsets = np.cumsum(counts) - counts
    shifts = np.repeat(pieces.starts - offsets[words.tokens], counts[words.tokens])
    members, bags = (
        torch.as_tensor(x, device=vectors.device)
        for x in (np.arange(len(shifts)) + shifts, offsets)
    )
    return functional.embedding_bag(members, vectors, bags, mode="mean")
