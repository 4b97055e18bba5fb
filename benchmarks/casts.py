"""Whether a novel's main characters each get one cluster: `python benchmarks/casts.py BOOK...`.

A BOOK is a file from LitBank's `original/` that `assets/casts.json` lists. With `--stream`, it is
given chapter by chapter.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

CASTS = json.loads((Path(__file__).parents[1] / "assets/casts.json").read_text())["books"]
CHAPTER = re.compile(r"^(?=[ \t]*(?:chapter [\dIVXL]+\b|\d+$))", re.IGNORECASE | re.MULTILINE)


def occurrences(doc: Doc, matcher: PhraseMatcher) -> Iterator[Span]:
    """Those that are no part of a longer name, as "Darcy" is in "Miss Darcy"."""
    for span in filter_spans(matcher(doc, as_spans=True)):
        before = [token for token in doc[max(span.start - 2, 0) : span.start] if not token.is_space]
        after = [token for token in doc[span.end : span.end + 2] if not token.is_space]
        if not any(t.is_title and not t.is_stop for t in before[-1:] + after[:1]):
            yield span


def tally(nlp: Language, docs: Iterable[Doc], cast: list[list[str]]) -> dict[str, Counter]:
    """For each character, how many occurrences each cluster has. None counts the missed ones."""
    matcher = PhraseMatcher(nlp.vocab)
    for names in cast:
        wrapped = [re.sub(" ", "\n", name, count=1) for name in names]
        matcher.add(names[0], [nlp.make_doc(name) for name in names + wrapped])
    counts: dict[str, Counter] = {names[0]: Counter() for names in cast}
    for doc in docs:
        for span in occurrences(doc, matcher):
            cluster = doc._.coref.cluster_of(span)
            counts[span.label_][cluster and (cluster.id or cluster.index + 1)] += 1
    return counts


def report(counts: dict[str, Counter]) -> None:
    mains = {name: max(own, key=lambda c: own[c] * bool(c)) for name, own in counts.items()}
    shares = {name: own[mains[name]] / own.total() for name, own in counts.items()}
    right = sum(own[mains[name]] for name, own in counts.items())
    total = sum(own.total() for own in counts.values())
    print(f"  {right / total:.1%} of {total:,}, in {len(set(mains.values()))} main clusters")
    print("  " + ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))


def main(paths: list[Path], *, streamed: bool) -> None:
    nlp = spacy.blank("en")
    nlp.max_length = 10_000_000
    component = nlp.add_pipe("neural_coref", config={"scheme": "litbank"})
    for path in paths:
        text = path.read_text(encoding="utf-8-sig")
        parts = CHAPTER.split(text) if streamed else [text]
        docs = map(component.stream() if streamed else component, map(nlp.make_doc, parts))
        print(f"{path.stem}, in {len(parts)} part(s)")
        report(tally(nlp, docs, CASTS[path.stem]))


if __name__ == "__main__":
    books = [Path(argument) for argument in sys.argv[1:] if argument != "--stream"]
    main(books, streamed="--stream" in sys.argv)
