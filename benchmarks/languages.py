"""Scores in each language, from raw text: `python benchmarks/languages.py MODEL SPLIT`.

SPLIT is the `dev` or `test` folder of scripts/write_languages.py. Each corpus is scored under its
own scheme, and the project's own texts in assets/languages under the default one.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.document import Document
from spacy_coref.evaluation.challenges import evaluate_cases
from spacy_coref.evaluation.predictor import Predictor
from spacy_coref.evaluation.responses import respond
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.conllu.table import Table, read_tables
from spacy_coref.formats.source import Source
from spacy_coref.metrics.reports import score_documents
from spacy_coref.metrics.resampling import Resampling

ASSETS = Path(__file__).parents[1] / "assets/languages"
CORPORA = {
    "nb": "narc",
    "fr": "fr-litbank",
    "nl": "openboek",
    "de": "gerdracor",
    "es": "ancora",
    "ru": "rucor",
}


def conll(keys: Sequence[Document], responses: Sequence[Document], **rules: object) -> str:
    return f"{100 * score_documents(keys, responses, **rules).to_dict()['conll']:.1f}"


def with_heads(document: Document, table: Table) -> Document:
    """From the corpus's trees, as CorefUD's organisers do for systems that give no heads."""
    clusters = (
        replace(
            cluster,
            mentions=tuple(
                replace(m, head=table.head(range(m.start, m.end)), attributes=())
                for m in cluster.mentions
            ),
        )
        for cluster in document.clusters
    )
    return replace(document, clusters=tuple(clusters))


def corpus_scores(predictor: Predictor, path: Path, corefud: Path | None) -> Iterator[str]:
    keys = list(read_documents(path))
    responses = respond(predictor, keys)
    yield f"{path.stem} {conll(keys, responses, singletons=False)}"
    yield f"with singletons {conll(keys, responses)}"
    for parsed in corefud.rglob(f"??_{path.stem}-corefud-dev.conllu") if corefud else ():
        names = (document.name for document in read_documents(parsed))
        tables = dict(zip(names, read_tables(Source(parsed)), strict=True))
        sides = ([with_heads(d, tables[d.name]) for d in side] for side in (keys, responses))
        yield f"by head {conll(*sides, singletons=False, match='head')}"


def own_scores(predictor: Predictor, path: Path) -> Iterator[str]:
    cases = list(read_brackets(path))
    outcome = evaluate_cases(predictor, cases, Resampling())
    everyday = outcome.figures["kinds"]["everyday"]
    yield f"everyday {everyday['right']} of {everyday['cases']}"
    pairs = zip(cases, outcome.responses, strict=True)
    if articles := [pair for pair in pairs if pair[0].genre == "article"]:
        yield f"{len(articles)} articles {conll(*zip(*articles, strict=True), singletons=False)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("split", type=Path)
    parser.add_argument("--corefud", type=Path, help="a folder with CorefUD's files, for heads")
    parser.add_argument("--only", nargs="+", metavar="LANG")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--scheme", help="one for every corpus, in place of its own")
    args = parser.parse_args()
    settings = {"precision": args.precision} | ({"scheme": args.scheme} if args.scheme else {})
    written = {path.parent.name: path for path in sorted(ASSETS.glob("*/eval.txt"))}
    for lang in args.only or dict.fromkeys([*CORPORA, *written]):
        predictor, scores = Predictor(args.model, settings, lang=lang), []
        if lang in CORPORA:
            scores += corpus_scores(predictor, args.split / f"{CORPORA[lang]}.spacy", args.corefud)
        if lang in written:
            scores += own_scores(predictor, written[lang])
        print(f"{lang}: {', '.join(scores)}", flush=True)


if __name__ == "__main__":
    main()
