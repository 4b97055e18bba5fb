"""From Examples to the tasks that a model trains on."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from spacy.training import Example

from spacy_coref.document import DEFAULT_SCHEME
from spacy_coref.models.contract import Labels, Task, Trained
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import get_head
from spacy_coref.pipeline.gold import Annotation, read_annotation

# The loss is a sum over mentions, and an update has about a hundred.
LOSS_WEIGHT = 0.01
SEEN, MISALIGNED, TOO_WIDE = "seen", "cut through a token", "wider than max_span_width"


def training_tasks(
    trained: Trained, examples: Sequence[Example], prefix: str, counts: Counter
) -> list[Task]:
    """A task for each example, even an unannotated one, as a listener needs its batch whole."""
    max_width = get_head(trained.model).ranker.finder.max_span_width
    tasks = []
    for example in examples:
        doc, annotation = example.predicted, read_annotation(example, prefix)
        if annotation is None:
            warnings.warn(
                f"Some examples have no span groups named {prefix}_1, {prefix}_2 and so on, "
                "so they teach coreference nothing. `convert` writes data that has them.",
                stacklevel=1,
            )
            tasks.append(Task(doc, Scheme("", row=0), labels=Labels()))
            continue
        # A copy: a later example of the batch may show that the scheme has parts.
        tasks.append(Task(doc, replace(_observe(trained, annotation)), labels=annotation))
        counts[SEEN] += len(annotation.mentions) + annotation.n_skipped
        counts[MISALIGNED] += annotation.n_skipped
        counts[TOO_WIDE] += sum(
            sum(not token.is_space for token in doc[start:end]) > max_width
            for start, end in annotation.mentions
            if end - start > max_width
        )
    return tasks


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
        parent = trained.schemes.nearest(singletons=annotation.singletons)
        scheme = trained.schemes.add(annotation.scheme, limit=head.max_schemes)
        if parent is not None:
            head.ranker.finder.copy_scheme(parent.row, scheme.row)
            scheme.calibration = parent.calibration
    known[annotation.scheme].singletons |= annotation.singletons
    known[annotation.scheme].parts |= bool(annotation.parts)
    return known[annotation.scheme]
