"""Predicted clusters written as a corpus: into a copy of the input, or in another format."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count
from pathlib import Path

from spacy_coref import formats
from spacy_coref.annotations.corpora import write_documents
from spacy_coref.cli.inputs import Input
from spacy_coref.cli.job import Job
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.losses import Losses


class CorpusPredictions:
    def __init__(self, job: Job) -> None:
        self._job = job
        # CoNLL-U wants ids to be unique in a file, and several inputs may go to one.
        self._ids = (f"e{number}" for number in count(1))

    def copy(self, source: Input) -> None:
        """Write the input as it is, but for its clusters."""
        if source.path.exists() and not source.path.is_file():
            raise CorefError(f"{source} is a pipe, but a corpus is read twice. Save it as a file.")
        if source.format == "spacy":
            self._copy_docbin(source)
        elif source.format == "brat" and (path := self._job.destination.paths[source]):
            self._copy_brat(source, path)
        else:
            self._copy_lines(source)

    def convert(self, path: Path) -> None:
        """Write all inputs' words and clusters to one corpus file."""
        documents: list[Document] = []
        self._job.run(lambda source: documents.extend(self._documents(source)))
        if documents or not self._job.n_errors:
            self._note(path, write_documents(documents, path))

    def _copy_lines(self, source: Input) -> None:
        lines = StringIO()

        def take_lines() -> str:
            text = lines.getvalue()
            lines.seek(0)
            lines.truncate()
            return text

        def documents() -> Iterator[Document]:
            for document in self._documents(source):
                if text := take_lines():
                    self._job.write(source, text)
                yield document

        losses = formats.replace_clusters(source.path, documents(), lines, format=source.format)
        rest = take_lines()
        # Another file may follow, and a blank line has to end this one's last sentence.
        if source.format == "conllu" and rest:
            rest = rest.rstrip("\n") + "\n\n"
        self._job.write(source, rest)
        self._note(source.path, losses)

    def _copy_brat(self, source: Input, path: Path) -> None:
        """An `.ann` file means nothing without its text beside it."""
        text, copy = source.path.with_suffix(".txt"), path.with_suffix(".txt")
        if copy.exists() and copy.read_bytes() != text.read_bytes():
            raise CorefError(f"{copy} would be replaced by {text}. Write elsewhere.")
        self._copy_lines(source)
        if not copy.exists():
            shutil.copyfile(text, copy)

    def _copy_docbin(self, source: Input) -> None:
        """The Docs themselves go through the model, and so keep their tags, parses and the like."""
        from spacy.tokens import DocBin

        for _ in self._job.texts(source):  # checks the file and the lengths
            pass
        nlp = self._job.model.nlp
        docs = DocBin(store_user_data=True).from_disk(source.path).get_docs(nlp.vocab)
        copy = DocBin(docs=nlp.pipe(docs, batch_size=1), store_user_data=True)
        self._job.write(source, copy.to_bytes())

    def _documents(self, source: Input) -> Iterator[Document]:
        for text, doc in self._job.docs(source):
            from spacy_coref.annotations.documents import to_document

            document = to_document(doc)
            ids = {cluster.id: next(self._ids) for cluster in document.clusters}
            clusters = tuple(
                replace(cluster, id=ids[cluster.id], parts=tuple(ids[p] for p in cluster.parts))
                for cluster in document.clusters
            )
            name = source.name.with_suffix("").as_posix() if source.format == "text" else text.name
            # What the input said of its annotation was about the clusters that are now replaced.
            scheme = self._job.model.scheme
            yield replace(document, name=name, clusters=clusters, scheme=scheme, partial=False)

    def _note(self, path: Path, losses: Losses) -> None:
        for kind, n_lost in losses.items():
            self._job.say(f"Note: {path}: the format cannot hold {kind} ({n_lost:,} left out).")
