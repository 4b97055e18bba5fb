"""What decoding adds, and what segments cost: `python benchmarks/decoding.py CORPUS`.

CORPUS is a `.spacy` file, read as raw text. A quoted "I" or "you" is right if most of its cluster's
other gold mentions are of its entity. Quoted ones are not counted among those.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.training import Example

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, get_clusters
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.pipeline.scorer import score_examples
from spacy_coref.text.lexicon import LISTENER, SPEAKER
from spacy_coref.text.quotations import find_quotations
from spacy_coref.training.corpus import make_corpus

ENTITIES = {"@misc": "spacy_coref.EntityDecoder.v1"}
SETTINGS = {
    "Best antecedents": {"decoder": {"@misc": "spacy_coref.BestAntecedent.v1"}},
    "Default": {},
    "Without agreement": {"decoder": ENTITIES | {"agreement": False}},
    "Without dialogue": {"decoder": ENTITIES | {"dialogue": False}},
    "Segments of 500": {"segment_length": 500},
    "Segments of 500, without the cast": {
        "segment_length": 500,
        "decoder": ENTITIES | {"cast": False},
    },
}


def judged_pronouns(example: Example) -> Iterator[bool]:
    doc, gold = example.predicted, read_annotation(example, DEFAULT_PREFIX).mentions
    words = [token for token in doc if not token.is_space]
    quoted = {
        (word.i, word.i + 1)
        for quotation in find_quotations(words, LEXICON)
        for word in words[quotation.opening : quotation.closing]
        if LEXICON.persons.get(word.lower_) in (SPEAKER, LISTENER)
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
    for label, settings in SETTINGS.items():
        nlp = spacy.blank("en")
        nlp.add_pipe("neural_coref", config=settings)
        examples = list(make_corpus(Path(corpus))(nlp))
        list(nlp.pipe(example.predicted for example in examples))
        report(label, examples)


if __name__ == "__main__":
    main(*sys.argv[1:])
