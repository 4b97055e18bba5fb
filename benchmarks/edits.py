"""How many edits are right: `python benchmarks/edits.py CORPUS... [--model NAME] [--fit]`.

Each CORPUS is a `.spacy` file in GUM's full scheme, read as raw text. An edit is right if its
pronoun and the mention that names it are one gold entity, each found by its bounds or else by its
head. Coverage is right edits over the gold third-person pronouns, reflexives included, whose entity
has a name or a description.

`--fit` also prints the constants for `rewriting/probability.py` that suit these texts best, and the
default for `min_probability` that they call for. Give it dev data only.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import spacy
import typer
from calibration import calibration_error
from scipy.optimize import minimize
from scipy.special import expit, logit
from spacy.tokens import Doc

from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_doc
from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.rewriting.options import MIN_PROBABILITY
from spacy_coref.rewriting.probability import INTERCEPTS, SLOPE
from spacy_coref.text.phrases import Kind
from spacy_coref.view import CorefView

THIRD_PERSON = pronouns.TABLE.forms(persons=(3,))
# The default is the highest that keeps this coverage, as a wrong edit is worse than none.
WANTED_COVERAGE = 0.66
# The kinds of mention that share an intercept.
KINDS = (("he", "she"), ("it",), ("they",), ("",))


def judged_edits(doc: Doc, gold: Doc) -> Iterator[tuple[str, float, bool]]:
    """Each edit's key in INTERCEPTS, its probability, and whether it is right."""
    key = CorefView(gold)

    def entity(start: int, end: int) -> object:
        return key.cluster_of(gold.char_span(start, end, alignment_mode="expand"))

    for edit in CorefView(doc).resolve(descriptions=True, min_probability=0).edits:
        words = doc.char_span(edit.start, edit.end, alignment_mode="expand")
        kind = pronouns.SUBJECT_FORMS.get(words[0].lower_.replace("’", "'"), "")
        if len(words) > 1 and words[1].is_alpha and words[0].whitespace_:  # "his aunt"
            kind = ""
        mention = words[:1] if kind else words
        if kind or (PHRASES.kind(PHRASES.core(mention)) >= Kind.DESCRIPTION and len(words) > 1):
            own = entity(mention.start_char, mention.end_char)
            named = {entity(*source) for source in edit.sources}
            yield kind, edit.probability, bool(own) and named in ({own}, set(own.parts))


def count_nameable(gold: Doc) -> int:
    return sum(
        mention.text.lower() in THIRD_PERSON
        for cluster in CorefView(gold).clusters
        if any(PHRASES.kind(PHRASES.core(other)) >= Kind.DESCRIPTION for other in cluster)
        for mention in cluster
    )


def report(pairs: Iterable[tuple[Doc, Doc]], *, fit: bool) -> None:
    edits, n_nameable = [], 0
    for doc, gold in pairs:
        edits += judged_edits(doc, gold)
        n_nameable += count_nameable(gold)
    kinds, probabilities, right = map(np.array, zip(*edits, strict=True))
    is_pronoun = kinds != ""

    def show(probabilities: np.ndarray, default: float) -> None:
        error = calibration_error(probabilities[is_pronoun], right[is_pronoun])
        print(f"{is_pronoun.sum():,} edits, {n_nameable:,} pronouns, calibration error {error:.3f}")
        for minimum in sorted({0.0, 0.5, 0.7, 0.8, 0.9, default}):
            made = right[is_pronoun & (probabilities >= minimum)]
            print(
                f"min_probability {minimum}{' (default)' * (minimum == default)}: "
                f"right {made.mean():.1%}, coverage {made.sum() / n_nameable:.1%}"
            )
        made = right[~is_pronoun & (probabilities >= default)]
        print(f"descriptions, at the default: {made.sum()} right of {len(made)}")

    show(probabilities, MIN_PROBABILITY)
    if fit:
        probabilities = refit(kinds, probabilities, right)
        covered = probabilities[is_pronoun & right]
        steps = (step / 100 for step in range(90, 0, -1))
        default = next(
            (s for s in steps if (covered >= s).sum() >= WANTED_COVERAGE * n_nameable), 0
        )
        print(f"MIN_PROBABILITY = {default}")
        show(probabilities, default)


def refit(kinds: np.ndarray, probabilities: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Print the likeliest constants, and return the probabilities that they would give."""
    links = (logit(probabilities.clip(1e-4, 1 - 1e-4)) - [INTERCEPTS[k] for k in kinds]) / SLOPE
    features = np.stack([links, *(np.isin(kinds, own) for own in KINDS)], axis=1)

    def loss(weights: np.ndarray) -> float:
        return np.mean(np.logaddexp(0, features @ weights) - right * (features @ weights))

    weights = minimize(loss, np.ones(features.shape[1])).x.round(2)
    slope, *intercepts = weights.tolist()
    by_kind = {kind: value for own, value in zip(KINDS, intercepts, strict=True) for kind in own}
    print(f"\nSLOPE = {slope}\nINTERCEPTS = {by_kind}")
    return expit(features @ weights)


def main(corpus: list[Path], model: str = "en_coref_base", fit: bool = False) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    golds = [to_doc(document, nlp.vocab) for path in corpus for document in read_docbin(path)]
    report(zip(nlp.pipe(gold.text for gold in golds), golds, strict=True), fit=fit)


if __name__ == "__main__":
    typer.run(main)
