"""What markup costs: `python benchmarks/markup.py CORPUS [--model NAME]`.

CORPUS is a `.spacy` file. Its texts are written as Markdown and as HTML, with every gold mention
that is a name in bold or in a link, by turns. A predicted mention is scored by the characters of
the plain text that it covers, so one that also takes in a tag is not counted as wrong for that.
"""

import html
import re
from collections.abc import Callable, Sequence
from itertools import accumulate, cycle
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc

from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_doc
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.markup import make_doc
from spacy_coref.metrics import score_clusters
from spacy_coref.text.phrases import Kind
from spacy_coref.view import CorefView

Style = tuple[Sequence[tuple[str, str]], Callable[[str], str]]  # what goes around names; escaping

PLAIN: Style = ([("", "")], str)
MARKDOWN: Style = (
    [("**", "**"), ("[", "](https://example.org/wiki/page)")],
    lambda text: re.sub(r"[\\`*_\[\]<>#~|&]", r"\\\g<0>", text),
)
HTML: Style = ([("<b>", "</b>"), ('<a href="/wiki/page">', "</a>")], html.escape)
RUNS = {
    "Plain text": (PLAIN, "none"),
    "Markdown": (MARKDOWN, "markdown"),
    "HTML": (HTML, "html"),
    "Markdown, read as plain text": (MARKDOWN, "none"),
}


def marked_up(gold: Doc, style: Style) -> tuple[str, list[int]]:
    """The source, and for each offset in it the number of plain characters that start before it."""
    wrappers, escape = style
    cores = (PHRASES.core(mention) for cluster in CorefView(gold).clusters for mention in cluster)
    names = [gold[core[0].i : core[-1].i + 1] for core in cores if PHRASES.kind(core) is Kind.NAME]
    opening, closing = {}, {}
    for name, (before, after) in zip(spacy.util.filter_spans(names), cycle(wrappers)):
        opening[name.start_char], closing[name.end_char - 1] = before, after
    source, starts = [], []
    for offset, character in enumerate(gold.text):
        before, rest = opening.get(offset, ""), escape(character) + closing.get(offset, "")
        source += [before, rest]
        starts += [0] * len(before) + [1] + [0] * (len(rest) - 1)
    return "".join(source), [0, *accumulate(starts)]


def clusters_of(doc: Doc, plain: Sequence[int]) -> list[set[tuple[int, int]]]:
    """Of several mentions that have the same characters, the first counts."""
    clusters, seen = [], set()
    for cluster in CorefView(doc).clusters:
        clusters.append({(plain[m.start_char], plain[m.end_char]) for m in cluster} - seen)
        seen |= clusters[-1]
    return [cluster for cluster in clusters if cluster]


def main(corpus: Path, model: str = "en_coref_base") -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    golds = [to_doc(document, nlp.vocab) for document in read_docbin(corpus)]
    for label, (style, markup) in RUNS.items():
        pairs = []
        for gold in golds:
            source, plain = marked_up(gold, style)
            doc = nlp(make_doc(nlp, source, markup))
            pairs.append((clusters_of(gold, range(len(gold.text) + 1)), clusters_of(doc, plain)))
        print(f"{label}: CoNLL F1 {100 * score_clusters(pairs).conll:.1f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
