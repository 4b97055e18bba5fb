"""From Examples to a gradient."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc
from spacy.training import Example

from spacy_coref.annotations.context import get_genre
from spacy_coref.document import DEFAULT_SCHEME, CorefError
from spacy_coref.models.contract import Task
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import get_head
from spacy_coref.nn.coref_head import SpanRanker
from spacy_coref.pipeline.gold import Annotation, read_annotation, read_questions
from spacy_coref.pipeline.teaching import Teacher
from spacy_coref.storage.model_files import Trained

# The loss is a sum over mentions, and an update has about a hundred.
_LOSS_WEIGHT = 0.01
SEEN, MISALIGNED, TOO_WIDE = "seen", "cut through a token", "wider than max_span_width"


def learn(
    trained: Trained,
    examples: Sequence[Example],
    prefix: str,
    counts: Counter,
    teacher: Teacher | None,
) -> float:
    """Add the examples' gradient to the model's, and return their loss."""
    max_width = get_head(trained.model).ranker.finder.max_span_width
    # Unannotated examples stay in the batch, as a listener needs it whole.
    tasks = []
    for example in examples:
        doc, annotation = example.predicted, read_annotation(example, prefix)
        if questions := read_questions(example):
            if isinstance(get_head(trained.model).ranker, SpanRanker):
                raise CorefError("Only spacy_coref.CorefQA.v1 can train on questions.")
            tasks.append(Task(doc, trained.schemes.get(None).row, questions=questions))
            continue
        if annotation is None:
            warnings.warn(
                f"Some examples have no span groups named {prefix}_1, {prefix}_2 and so on, "
                "so they teach coreference nothing. `convert` writes data that has them.",
                stacklevel=1,
            )
            tasks.append(Task(doc, scheme=0))
            continue
        tasks.append(training_task(trained, doc, annotation))
        counts[SEEN] += len(annotation.mentions) + annotation.n_skipped
        counts[MISALIGNED] += annotation.n_skipped
        counts[TOO_WIDE] += sum(
            sum(not token.is_space for token in doc[start:end]) > max_width
            for start, end in annotation.mentions
            if end - start > max_width
        )
    outcome, backprop = trained.model.begin_update(teacher.instruct(tasks) if teacher else tasks)
    backprop(_LOSS_WEIGHT)  # type: ignore[arg-type]
    return outcome.loss * _LOSS_WEIGHT


def training_task(trained: Trained, doc: Doc, annotation: Annotation) -> Task:
    scheme = _observe(trained, annotation)
    return Task(
        doc,
        scheme.row,
        has_parts=scheme.parts,
        genre=get_genre(doc),
        gold=annotation.mentions,
        complete=annotation.complete,
        gold_parts=annotation.parts,
    )


def learn_schemes(trained: Trained, examples: Iterable[Example], prefix: str) -> None:
    """Make room for the examples' schemes, and choose the model's default among them."""
    annotations = (read_annotation(example, prefix) for example in examples)
    names = [_observe(trained, annotation).name for annotation in annotations if annotation]
    if names:
        trained.schemes.default = DEFAULT_SCHEME if DEFAULT_SCHEME in names else names[0]
    elif not trained.schemes.known:
        trained.schemes.add(DEFAULT_SCHEME, limit=1)


def _observe(trained: Trained, annotation: Annotation) -> Scheme:
    """A streamed corpus may show a scheme for the first time at any step."""
    known = trained.schemes.known
    if annotation.scheme not in known:
        head = get_head(trained.model)
        alike = [scheme for scheme in known.values() if scheme.singletons == annotation.singletons]
        # Of the schemes alike in that, take the first by name: `gum` marks more than `litbank`.
        parent = min(alike or known.values(), key=lambda scheme: scheme.name, default=None)
        scheme = trained.schemes.add(annotation.scheme, limit=head.max_schemes)
        if parent is not None:
            head.ranker.finder.copy_scheme(parent.row, scheme.row)
            scheme.calibration = parent.calibration
    known[annotation.scheme].singletons |= annotation.singletons
    known[annotation.scheme].parts |= bool(annotation.parts)
    return known[annotation.scheme]
