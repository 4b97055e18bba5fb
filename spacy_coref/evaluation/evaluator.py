"""A model run on a test set, and scored."""
# ruff: noqa: B008 (the defaults are frozen)

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_coref.annotations.corpora import write_documents
from spacy_coref.document import CorefError, Document
from spacy_coref.evaluation.test_sets import read_test_set, refuse_options
from spacy_coref.formats.files import output_format
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.staging import check_output
from spacy_coref.metrics.reports import Details, Rules, ScoredCorpus
from spacy_coref.metrics.resampling import Resampling


@dataclass(frozen=True)
class Evaluation:
    kind: str  # "corpus", "GAP", "WinoBias" or "bracketed cases"
    report: dict[str, Any]  # as `evaluate --json` prints it
    responses: Sequence[Document]
    inputs: Sequence[Path]

    def save(self, path: Path | str) -> Losses:
        """Write the responses as a corpus, and return counts of what its format cannot hold."""
        from spacy_coref.evaluation.responses import on_whole_words

        check_response_path(Path(path), self.inputs)
        return write_documents(on_whole_words(self.responses), Path(path))


def evaluate(
    model: Path | str,
    corpus: Path | str | Iterable[Path | str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
    gold_tokens: bool = False,
    settings: Mapping[str, Any] | None = None,
    lang: str | None = None,
    gpu_id: int = -1,
    rules: Rules = Rules(),
    details: Details = Details(),
    resampling: Resampling = Resampling(),
) -> Evaluation:
    """Run a bundled model, a package or a pipeline folder on a test set, and score it.

    `settings` are the component's, such as `scheme`. The model sees raw text, or with `gold_tokens`
    the corpus's tokens, sentences and speakers. With `lang`, the component runs alone, after
    spaCy's tokenizer for that language.
    """
    paths = [Path(path) for path in ([corpus] if isinstance(corpus, Path | str) else corpus)]
    if rules.match != "exact":
        raise CorefError("A model's mentions have no heads to match by. Match them exactly.")
    kind, items = read_test_set(paths, format, encoding, selection)
    if kind != "corpus":
        refuse_options(
            kind,
            gold_tokens=gold_tokens,
            no_singletons=not rules.singletons,
            lea_self_links=rules.lea_self_links,
            per_document=details.per_document,
        )

    # These import spaCy and torch, which bad input should not have to wait for.
    from spacy_coref.evaluation.challenges import EVALUATORS
    from spacy_coref.evaluation.predictor import Predictor
    from spacy_coref.evaluation.responses import respond

    predictor = Predictor(str(model), settings or {}, gpu_id, lang)
    if kind == "corpus":
        responses = respond(predictor, items, gold_tokens=gold_tokens)
        scored = ScoredCorpus.of(zip(items, responses, strict=True), rules)
        report = scored.report(resampling, details, intervals=True, by_genre=True)
    else:
        outcome = EVALUATORS[kind](predictor, items, resampling)
        responses = outcome.responses
        report = outcome.figures | ({"wrong": outcome.wrong()} if details.errors else {})
    report["schemes"] = sorted({response.scheme for response in responses if response.scheme})
    return Evaluation(kind, report, responses, paths)


def check_response_path(output: Path, inputs: Sequence[Path]) -> None:
    """Refuse a path that is a file of the key, or that would become one."""
    output_format(output)
    check_output(output, inputs)
    folders = [folder for folder in output.resolve().parents if folder.exists()]
    for path in inputs:
        if path.is_dir() and any(map(path.samefile, folders)):
            raise CorefError(f"Writing {output} would change the key, {path}. Save it elsewhere.")
