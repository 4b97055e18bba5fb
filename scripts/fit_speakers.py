"""Fit the scorer of speakers and listeners again: `fit_speakers.py LITBANK CORPUS`.

LITBANK is a copy of LitBank's repository, and CORPUS its training split as a `.spacy` file.
The new weights replace the package's own, with which the texts are first decoded.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_coref.annotations.context import get_info
from spacy_coref.decoding.dialogue.scorer import WEIGHTS, load_scorer
from spacy_coref.document import CorefError
from spacy_coref.pipeline.component import find_component
from spacy_coref.training.corpus import make_corpus
from spacy_coref.training.speakers.fitting import fit, gather
from spacy_coref.training.speakers.hiding import busiest_part, hide_names
from spacy_coref.training.speakers.lessons import Lesson, litbank_lesson, novel_lesson
from spacy_coref.training.speakers.replay import record

N_CHARACTERS = 140_000  # of each novel
MIN_CLUES = 60


def read_lessons(nlp: Language, litbank: Path, corpus: Path) -> Iterator[Lesson]:
    component = find_component(nlp)
    for path in sorted((litbank / "original").glob("*.txt")):
        part = busiest_part(path.read_text(encoding="utf-8-sig"), N_CHARACTERS)
        if len((exercise := hide_names(part, seed=0)).clues) >= MIN_CLUES:
            doc = nlp.make_doc(exercise.text)
            yield novel_lesson(exercise, doc, record(component, doc))
    for example in make_corpus(corpus)(nlp):
        path = litbank / "quotations/tsv" / f"{get_info(example.reference).name}.ann"
        yield litbank_lesson(example, path, record(component, example.predicted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("litbank", type=Path, metavar="LITBANK")
    parser.add_argument("corpus", type=Path, metavar="CORPUS")
    # The larger models have all but learnt the excerpts by heart, and would be trusted too much.
    parser.add_argument("--model", default="en_coref_medium")
    options = parser.parse_args()
    nlp = spacy.blank("en")
    config = {"pretrained": options.model, "scheme": "litbank"}
    decoder = nlp.add_pipe("neural_coref", config=config).settings.decoder
    lessons = list(read_lessons(nlp, options.litbank, options.corpus))
    cases = gather(lessons, decoder, load_scorer())
    scorer = fit(cases)
    print(f"{len(cases.scenes):,} scenes, {len(scorer.weights):,} weights")
    scorer.to_disk(WEIGHTS)


if __name__ == "__main__":
    try:
        main()
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
