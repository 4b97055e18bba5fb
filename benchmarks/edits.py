"""How many edits are right: `python benchmarks/edits.py CORPUS [--model NAME] [--fit]`.

CORPUS is a `.spacy` file in GUM's full scheme, read as raw text. An edit is right if its pronoun
and the mention that names it are one gold entity, each found by its bounds or else by its head.
Coverage is right edits over the gold third-person pronouns, reflexives included, whose entity has a
name or a description.

`--fit` first writes the constants that suit these texts best to `spacy_coref/rewriting/fitted.py`.
Run it whenever the default model changes, and give it dev data only.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
import typer
from calibration import calibration_error
from scipy.special import logit
from spacy.tokens import Doc

from spacy_coref.annotations.context import get_speakers
from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_doc
from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.rewriting import fitted
from spacy_coref.text.phrases import Kind
from spacy_coref.training.calibration import fit_platt
from spacy_coref.view import CorefView

THIRD_PERSON = pronouns.TABLE.forms(persons=(3,))
# The share that is right, and coverage. The default leaves the most room above both.
WANTED = (0.93, 0.6)

Pairs = list[tuple[Doc, Doc]]  # each text's prediction, and its gold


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


class Edits:
    """All the edits in some texts, under the constants as they are now."""

    def __init__(self, pairs: Pairs) -> None:
        judged = [edit for doc, gold in pairs for edit in judged_edits(doc, gold)]
        self.probabilities, self.right = np.array(judged).T
        self.n_nameable = sum(count_nameable(gold) for _, gold in pairs)

    def scores(self, minimum: float) -> np.ndarray:
        """The share that is right, and coverage."""
        made = self.right[self.probabilities >= minimum]
        return made.sum() / np.array([max(len(made), 1), self.n_nameable])


def refit(pairs: Pairs) -> None:
    fitted.SLOPE, fitted.INTERCEPT = 1.0, 0.0
    raw = Edits(pairs)
    line = fit_platt(logit(raw.probabilities.clip(1e-4, 1 - 1e-4)), raw.right)
    fitted.SLOPE, fitted.INTERCEPT = (round(value, 2) for value in line)
    edits, steps = Edits(pairs), [step / 100 for step in range(89, 0, -1)]
    fitted.MIN_PROBABILITY = max(steps, key=lambda step: min(edits.scores(step) - WANTED))
    lines = [f"{name} = {value}\n" for name, value in vars(fitted).items() if name.isupper()]
    Path(fitted.__file__).write_text(f'"""{fitted.__doc__}"""\n\n{"".join(lines)}', "utf-8")


def report(pairs: Pairs) -> None:
    edits, default = Edits(pairs), fitted.MIN_PROBABILITY
    error = calibration_error(edits.probabilities, edits.right)
    print(f"{len(edits.right):,} edits, {edits.n_nameable:,} pronouns")
    print(f"calibration error {error:.3f}")
    for minimum in sorted({0, 0.7, 0.8, 0.9, default}):
        name = f"min_probability {minimum}{' (default)' * (minimum == default)}"
        print("{}: right {:.1%}, coverage {:.1%}".format(name, *edits.scores(minimum)))
    listeners = [right for _, gold in pairs for right in judged_listeners(gold)]
    print(f'speakers=True: {sum(listeners)} of {len(listeners)} edits of "you" are right')


def main(corpus: Path, model: str = "en_coref_base", fit: bool = False) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    golds = [to_doc(document, nlp.vocab) for document in read_docbin(corpus)]
    pairs = list(zip(nlp.pipe(gold.text for gold in golds), golds, strict=True))
    if fit:
        refit(pairs)
    report(pairs)


if __name__ == "__main__":
    typer.run(main)
