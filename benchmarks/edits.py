"""How many edits are right: `python benchmarks/edits.py CORPUS [--model NAME] [--fit]`.

CORPUS is a `.spacy` file in GUM's full scheme, read as raw text. An edit is right if its pronoun
and the mention that names it are one gold entity, each found by its bounds or else by its head.
Coverage is right edits over the gold third-person pronouns, reflexives included, whose entity has a
name or a description.

`--fit` also prints the constants for `rewriting/probability.py` and `rewriting/options.py` that
suit these texts best, and the figures that they would give. Give it dev data only.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import spacy
import typer
from calibration import calibration_error
from scipy.special import expit, logit
from spacy.tokens import Doc

from spacy_coref.annotations.context import get_speakers
from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_doc
from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.rewriting.options import MIN_PROBABILITY
from spacy_coref.rewriting.probability import INTERCEPT, SLOPE
from spacy_coref.text.phrases import Kind
from spacy_coref.training.calibration import fit_platt
from spacy_coref.view import CorefView

THIRD_PERSON = pronouns.TABLE.forms(persons=(3,))
# The default is the threshold that leaves the most room above both.
WANTED_RIGHT, WANTED_COVERAGE = 0.9, 0.6


def judged_edits(doc: Doc, gold: Doc) -> Iterator[tuple[float, bool]]:
    """Each replaced pronoun's probability, and whether its name is right."""
    key = CorefView(gold)

    def entity(start: int, end: int) -> object:
        return key.cluster_of(gold.char_span(start, end, alignment_mode="expand"))

    for edit in CorefView(doc).resolve(min_probability=0).edits:
        word = doc.char_span(edit.start, edit.end, alignment_mode="expand")[0]
        if word.lower_ in THIRD_PERSON or word.lower_ == "em":  # and not its verb
            own = entity(word.idx, word.idx + len(word))
            named = {entity(*source) for source in edit.sources}
            yield edit.probability, bool(own) and named in ({own}, set(own.parts))


def judged_listeners(gold: Doc) -> Iterator[bool]:
    """With the corpus's speakers: whether each replaced "you" is the other speaker's "I"."""
    view, speakers = CorefView(gold), get_speakers(gold)
    for edit in view.resolve(speakers=True, min_probability=0).edits:
        word = gold.char_span(edit.start, edit.end, alignment_mode="expand")[0]
        if word.lower_.startswith("you"):
            yield any(
                mention.text.lower() in ("i", "me", "my")
                and speakers[mention.start] != speakers[word.i]
                for mention in view.cluster_of(word) or ()
            )


def count_nameable(gold: Doc) -> int:
    return sum(
        mention.text.lower() in THIRD_PERSON
        for cluster in CorefView(gold).clusters
        if any(PHRASES.kind(PHRASES.core(other)) >= Kind.DESCRIPTION for other in cluster)
        for mention in cluster
    )


def report(pairs: Iterable[tuple[Doc, Doc]], *, fit: bool) -> None:
    edits, listeners, n_nameable = [], [], 0
    for doc, gold in pairs:
        edits += judged_edits(doc, gold)
        listeners += judged_listeners(gold)
        n_nameable += count_nameable(gold)
    probabilities, right = np.array(edits).T

    def scores(probabilities: np.ndarray, minimum: float) -> np.ndarray:
        made = right[probabilities >= minimum]
        return made.sum() / np.array([max(len(made), 1), n_nameable])

    def show(probabilities: np.ndarray, default: float) -> None:
        error = calibration_error(probabilities, right)
        print(f"{len(right):,} edits, {n_nameable:,} pronouns, calibration error {error:.3f}")
        for minimum in sorted({0.0, 0.5, 0.7, 0.8, 0.9, default}):
            name = f"min_probability {minimum}{' (default)' * (minimum == default)}"
            print("{}: right {:.1%}, coverage {:.1%}".format(name, *scores(probabilities, minimum)))

    show(probabilities, MIN_PROBABILITY)
    print(f'speakers=True: {sum(listeners)} of {len(listeners)} edits of "you" are right')
    if fit:
        links = (logit(probabilities.clip(1e-4, 1 - 1e-4)) - INTERCEPT) / SLOPE
        slope, intercept = (round(value, 2) for value in fit_platt(links, right))
        refitted = expit(slope * links + intercept)
        default = max(
            (step / 100 for step in range(89, 0, -1)),
            key=lambda minimum: min(scores(refitted, minimum) - (WANTED_RIGHT, WANTED_COVERAGE)),
        )
        print(f"\nSLOPE, INTERCEPT = {slope}, {intercept}\nMIN_PROBABILITY = {default}")
        show(refitted, default)


def main(corpus: Path, model: str = "en_coref_base", fit: bool = False) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    golds = [to_doc(document, nlp.vocab) for document in read_docbin(corpus)]
    report(zip(nlp.pipe(gold.text for gold in golds), golds, strict=True), fit=fit)


if __name__ == "__main__":
    typer.run(main)
