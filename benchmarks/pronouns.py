"""How often pronouns and types are right: `python benchmarks/pronouns.py MODEL CORPUS...`.

A corpus is what `convert` reads, or WinoGrande's `dev.jsonl`. The model sees raw text.

A pronoun counts if it is of the third person and a name or description of its entity comes before
it. It is right if the last name or description before it in its predicted cluster is a mention of
that entity, and so wrong if there is none. A type counts for each mention that both sides have.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.document import Cluster, CorefError, Document, Mention
from spacy_coref.evaluation.predictor import Predictor
from spacy_coref.evaluation.responses import respond
from spacy_coref.formats.winogrande import read_winogrande
from spacy_coref.lang.en.pronouns import TABLE
from spacy_coref.metrics.mention_kinds import mention_kind

THIRD_PERSON = TABLE.forms("subject", "object", "determiner", "reflexive", persons=(3,))


def judge_pronouns(key: Document, response: Document) -> Iterator[bool]:
    def last_noun(cluster: Cluster | None, pronoun: Mention) -> tuple[int, int] | None:
        spans = [(m.start, m.end) for m in (cluster.mentions if cluster else ()) if m.is_span]
        nouns = (s for s in spans if mention_kind(key.words[slice(*s)]) != "pronoun")
        return max((span for span in nouns if span[0] < pronoun.start), default=None)

    predicted = clusters_by_span(response)
    for entity in key.clusters:
        own = {(mention.start, mention.end) for mention in entity.mentions}
        for m in entity.mentions:
            if " ".join(key.words[m.start : m.end]).lower() in THIRD_PERSON and last_noun(
                entity, m
            ):
                yield last_noun(predicted.get((m.start, m.end)), m) in own


def judge_types(key: Document, response: Document) -> Iterator[bool]:
    predicted = clusters_by_span(response)
    for span, entity in clusters_by_span(key).items():
        if entity.type and span in predicted:
            yield predicted[span].type == entity.type


def clusters_by_span(document: Document) -> dict[tuple[int, int], Cluster]:
    return {(m.start, m.end): c for c in document.clusters for m in c.mentions if m.is_span}


def main(model: str, corpora: Sequence[str]) -> None:
    for corpus in map(Path, corpora):
        is_winogrande = corpus.suffix == ".jsonl" and b'"qID"' in corpus.read_bytes()[:1000]
        keys = list(read_winogrande(corpus) if is_winogrande else read_documents(corpus))
        pairs = list(zip(keys, respond(Predictor(model), keys), strict=True))
        for name, judge in (("pronouns", judge_pronouns), ("types", judge_types)):
            if right := [verdict for pair in pairs for verdict in judge(*pair)]:
                print(f"{corpus}: {sum(right) / len(right):.1%} of {len(right):,} {name}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        main(sys.argv[1], sys.argv[2:])
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
