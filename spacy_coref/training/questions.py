"""A corpus of questions, on which CorefQA can train before it sees coreference."""

import random
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from spacy_coref.annotations.context import DocInfo, set_info, set_questions
from spacy_coref.document import DEFAULT_SCHEME, CorefError
from spacy_coref.formats.squad import read_squad
from spacy_coref.pipeline.component import find_component
from spacy_coref.training.corpus import Reader


def make_questions(
    path: Path | None, scheme: str = DEFAULT_SCHEME, limit: int | None = None, seed: int = 0
) -> Reader:
    """spacy_coref.Questions.v1: a file or a folder of SQuAD's format, shuffled for each epoch."""
    rng = random.Random(seed)

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise CorefError("No questions are given. Pass --paths.train.")
        component = find_component(nlp)
        if (component.model or component.trained.model).name == "span_ranker":
            raise CorefError("Only spacy_coref.CorefQA.v1 can train on questions.")
        if not (root := Path(path)).exists():
            raise CorefError(f"{path} does not exist.")
        files = sorted(root.rglob("[!.]*.[jJ][sS][oO][nN]")) if root.is_dir() else [root]
        paragraphs = [p for file in files for p in read_squad(file) if p.questions]
        if not paragraphs:
            raise CorefError(f"{path} holds no questions. Give .json files in SQuAD's format.")
        for paragraph in rng.sample(paragraphs, len(paragraphs))[:limit]:
            reference = nlp.tokenizer(paragraph.text)
            set_info(reference, DocInfo(scheme=scheme, partial=True))
            set_questions(doc := nlp.tokenizer(paragraph.text), paragraph.questions)
            yield Example(doc, reference)

    return read
