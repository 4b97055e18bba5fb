"""What decoding adds, and what segments cost: `python benchmarks/decoding.py CORPUS`.

CORPUS is a `.spacy` file, read as raw text. A quoted "I" or "you" is right if most of its cluster's
other gold mentions are of its entity. Quoted ones are not counted among those.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.training import Example

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, get_clusters, set_clusters
from spacy_coref.annotations.context import get_requested_scheme
from spacy_coref.decoding.clusters import NO_ANTECEDENT, Choices, make_clusters
from spacy_coref.decoding.nesting import uncrossed
from spacy_coref.models.contract import Ranking, Task
from spacy_coref.pipeline.component import NeuralCoref
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.pipeline.scorer import score_examples
from spacy_coref.text.lexicon import LISTENER, SPEAKER, lexicon_of
from spacy_coref.text.quotations import find_quotations
from spacy_coref.training.corpus import make_corpus

SHORT_SEGMENTS = 500


def best_antecedents(ranking: Ranking) -> Choices:
    """The decoding of Lee et al., among the mentions that do not cross."""
    kept = uncrossed(ranking)
    scores = np.where(kept[ranking.antecedents], ranking.scores, -np.inf)[kept]
    best = np.take_along_axis(ranking.antecedents[kept], scores.argmax(1)[:, None], axis=1)[:, 0]
    antecedents = np.where(scores.max(1) > 0, np.cumsum(kept)[best] - 1, NO_ANTECEDENT)
    entities = np.arange(len(antecedents))
    for mention in np.flatnonzero(antecedents != NO_ANTECEDENT):
        entities[mention] = entities[antecedents[mention]]
    alone = ranking.mention_scores[kept] > 0
    return Choices(ranking.spans[kept], entities, antecedents, scores.max(1), alone)


def resolve_plainly(component: NeuralCoref, example: Example) -> None:
    doc, trained = example.predicted, component.trained
    scheme = trained.schemes.get(get_requested_scheme(doc))
    choices = best_antecedents(trained.model.predict([Task(doc, scheme.row)]).rankings[0])
    found = make_clusters(choices, calibration=scheme.calibration, threshold=0)
    alone = choices.stands_alone & scheme.singletons
    set_clusters(doc, [c for first, c in found.items() if len(c.spans) > 1 or alone[first]])


def judged_pronouns(example: Example) -> Iterator[bool]:
    doc, gold = example.predicted, read_annotation(example, DEFAULT_PREFIX).mentions
    words, lexicon = [token for token in doc if not token.is_space], lexicon_of("en")
    quoted = {
        (word.i, word.i + 1)
        for quotation in find_quotations(words)
        for word in words[quotation.opening : quotation.closing]
        if lexicon.persons.get(word.lower_) in (SPEAKER, LISTENER)
    }
    unquoted = {span: entity for span, entity in gold.items() if span not in quoted}
    named = set(unquoted.values())
    answers = {}
    for cluster in get_clusters(doc):
        others = Counter(unquoted[span] for span in cluster.spans if span in unquoted)
        answers |= dict.fromkeys(cluster.spans, max(others, key=others.get, default=None))
    return (answers.get(span) == gold[span] for span in quoted if gold.get(span) in named)


def report(label: str, examples: list[Example]) -> None:
    right = [verdict for example in examples for verdict in judged_pronouns(example)]
    score = 100 * score_examples(examples)["coref_conll_f"]
    print(f'{label}: CoNLL F1 {score:.1f}, quoted "I" and "you" {sum(right)} of {len(right)}')


def main(corpus: str) -> None:
    nlp = spacy.blank("en")
    component = nlp.add_pipe("neural_coref")
    short = nlp.add_pipe("neural_coref", "short", config={"segment_length": SHORT_SEGMENTS})
    examples = list(make_corpus(Path(corpus))(nlp))
    for example in examples:
        resolve_plainly(component, example)
    report("Best antecedents", examples)
    for label, pipe in (("Default", component), (f"Segments of {SHORT_SEGMENTS}", short)):
        list(pipe.pipe(example.predicted for example in examples))
        report(label, examples)


if __name__ == "__main__":
    main(*sys.argv[1:])
