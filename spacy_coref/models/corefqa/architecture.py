"""CorefQA (Wu et al. 2020) as a Thinc architecture: a question is asked about each mention."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model, noop
from thinc.types import Floats2d

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel
from spacy_coref.models.corefqa.forward import run_questions
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.head import positive
from spacy_coref.models.head_shim import HeadShim
from spacy_coref.models.schemes import Scheme, Schemes
from spacy_coref.models.span_ranker import initialize
from spacy_coref.nn.corefqa.answer_scorer import AnswerScorer
from spacy_coref.nn.corefqa.head import QuestionAnswerer
from spacy_coref.nn.mention_proposer import MentionProposer

# The tensors that only a span ranker's head has.
LINKER = "linker."


class _Shim(HeadShim):
    def part_to_read(self, holds: Callable[[str], bool], schemes: Schemes) -> str:
        """It can start from a span ranker, whose mention scorer is all that the heads share."""
        if not holds(LINKER):
            return ""
        schemes.known = {n: Scheme(n, s.row, s.singletons) for n, s in schemes.known.items()}
        return "finder.scorer."


def build_corefqa(
    encoder: Model[list[Doc], list[Floats2d]],
    n_windows: int | None = 1,
    n_echoes: int = 1,
    n_answers: int = 50,
    n_questions: int | None = 10,
    max_span_width: int = 30,
    mentions_per_token: float = 0.4,
    min_mention_score: float = -1.5,
    mention_scorer_width: int = 256,
    answer_scorer_width: int = 128,
    max_schemes: int = 8,
    dropout: float = 0.1,
) -> CorefModel:
    """spacy_coref.CorefQA.v1"""
    if not isinstance(encoder, TransformerEncoder):
        raise CorefError("CorefQA reads its questions with spacy_coref.TransformerEncoder.v1.")
    finder = partial(
        MentionProposer,
        scorer_width=mention_scorer_width,
        max_span_width=max_span_width,
        mentions_per_token=mentions_per_token,
        min_mention_score=min_mention_score,
        n_schemes=max_schemes,
        dropout=dropout,
    )
    scorer = partial(
        AnswerScorer,
        width=answer_scorer_width,
        max_span_width=max_span_width,
        n_schemes=max_schemes,
    )
    counts = {"n_windows": n_windows, "n_answers": n_answers, "n_questions": n_questions}
    counts = {name: None if n is None else positive(n, name) for name, n in counts.items()}
    counts["n_echoes"] = n_echoes and positive(n_echoes, "n_echoes")
    shim = _Shim(partial(_assemble, finder, scorer, counts), max_schemes=max_schemes)
    # It holds the weights. The forward pass goes back and forth between it and the encoder.
    head: Model = noop()
    head.shims.append(shim)
    refs: dict[str, Model | None] = {"encoder": encoder, "head": head}
    return Model("corefqa", run_questions, init=initialize, layers=[encoder, head], refs=refs)


def _assemble(
    finder: Callable, scorer: Callable, counts: dict[str, Any], token_width: int
) -> QuestionAnswerer:
    return QuestionAnswerer(
        finder=finder(token_width=token_width), scorer=scorer(token_width=token_width), **counts
    )
