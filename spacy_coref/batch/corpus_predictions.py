"""Predicted clusters written as a corpus: into a copy of the input, or in another format."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from io import StringIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_coref import formats
from spacy_coref.annotations.corpora import write_documents
from spacy_coref.batch.confidence import confidence
from spacy_coref.batch.inputs import Input
from spacy_coref.batch.job import Job
from spacy_coref.batch.texts import read_texts
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.characters import LOST_WORDS
from spacy_coref.formats.files import TOOL_FORMATS, brat_text, output_format
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.naming import RENAMED
from spacy_coref.formats.source import Source
from spacy_coref.formats.staging import check_output, partial_name, staged
from spacy_coref.formats.tools.project_export import is_exported


class CorpusPredictions:
    def __init__(self, job: Job) -> None:
        self._job = job
        # CoNLL-U wants ids to be unique in a file, and several inputs may go to one.
        self._ids = (f"e{number}" for number in count(1))

    def copy(self, source: Input) -> None:
        """Write the input as it is, but for its clusters."""
        if not source.is_file:
            raise CorefError(f"{source} is a pipe, but a corpus is read twice. Save it as a file.")
        if source.format == "spacy":
            self._copy_docbin(source)
        elif source.format in TOOL_FORMATS:
            self._rewrite(source)
        elif source.format == "brat" and not self._job.writer.is_stream:
            self._copy_brat(source, self._job.writer.path)
        else:
            self._copy_lines(source)

    def convert(self, path: Path, format: str | None, *, least_sure_first: bool) -> None:
        """Write all inputs' words and clusters to one corpus file."""
        job = self._job
        check_output(path, [source.path for source in job.paths if not source.problem])
        format, n_errors = output_format(path, format), job.report.n_errors
        found: list[tuple[Document, float]] = []
        is_finished = False
        try:
            is_whole = job.each(job.paths, lambda one: found.extend(self._rated(one)))
            is_finished = is_whole or not path.exists()
        finally:
            target = path if is_finished else partial_name(path)
            if least_sure_first:
                found.sort(key=lambda pair: pair[1])
            documents = [document for document, _ in found]
            if documents or (is_finished and job.report.n_errors == n_errors):
                losses = write_documents(documents, target, format)
                if not any(source.is_corpus for source in job.paths):
                    del losses[LOST_WORDS]  # those were our own, and not the user's
                self._note(path, losses)
                if not is_finished:
                    job.report.note(f"{path} is not written. The results so far are in {target}.")

    def _rewrite(self, source: Input) -> None:
        """A tool's file is written anew, as people's annotations must not pass for the model's."""
        if source.format == "xmi":
            raise CorefError(f"{source} is XMI, which is not written. Use --to webanno or --json.")
        with TemporaryDirectory() as folder:
            draft = Path(folder, f"{source.path.stem}.tsv")  # the name matters to WebAnno alone
            losses = write_documents(self._documents(source), draft, source.format)
            del losses[RENAMED]
            self._job.write(draft.read_bytes())
        self._job.report.note(f"{source}: only its texts and their names are copied.")
        self._note(source.path, losses)

    def _copy_lines(self, source: Input) -> None:
        lines = StringIO()

        def flush() -> None:
            if text := lines.getvalue():
                lines.seek(0)
                lines.truncate()
                self._job.write(text)

        def flushing(documents: Iterator[Document]) -> Iterator[Document]:
            for document in documents:
                yield document
                flush()

        try:
            with closing(self._documents(source)) as documents:
                losses = formats.replace_clusters(
                    source.path,
                    flushing(documents),
                    lines,
                    format=source.format,
                    encoding=source.encoding,
                )
        finally:
            flush()
        self._job.write("", is_result=False)
        self._note(source.path, losses)

    def _copy_brat(self, source: Input, path: Path) -> None:
        """An `.ann` file means nothing without its text beside it, in the same encoding."""
        original, copy = brat_text(source.path), brat_text(path)
        if not original.is_file():
            raise CorefError(f"{source} has no text. Put {original.name} beside it.")
        text = Source(original, encoding=source.encoding).text().encode()
        if copy == path or (copy.exists() and copy.read_bytes() != text):
            raise CorefError(f"{copy} would be replaced by {original}. Write elsewhere.")
        self._copy_lines(source)
        if not copy.exists():
            with staged(copy) as draft:
                draft.write_bytes(text)

    def _copy_docbin(self, source: Input) -> None:
        """The Docs themselves go through the model, and so keep their tags, parses and the like."""
        from spacy.tokens import DocBin

        for _ in read_texts(source, self._job.report):  # checks the file and the lengths
            pass
        nlp = self._job.model.nlp
        docs = DocBin(store_user_data=True).from_disk(source.path).get_docs(nlp.vocab)
        copy = DocBin(docs=nlp.pipe(docs, batch_size=1), store_user_data=True)
        self._job.write(copy.to_bytes())

    def _documents(self, source: Input) -> Generator[Document, None, None]:
        with closing(self._rated(source)) as rated:
            yield from (document for document, _ in rated)

    def _rated(self, source: Input) -> Generator[tuple[Document, float], None, None]:
        """Each document, and how sure the model is of it."""
        for text, doc in self._job.docs(source):
            from spacy_coref.annotations.documents import to_document

            document = to_document(doc)
            ids = {cluster.id: next(self._ids) for cluster in document.clusters}
            clusters = tuple(
                replace(cluster, id=ids[cluster.id], parts=tuple(ids[p] for p in cluster.parts))
                for cluster in document.clusters
            )
            is_file = source.format == "text" or (
                source.format in ("brat", "webanno", "xmi") and not is_exported(source.path)
            )
            name = source.document_name if is_file else text.name
            # What the input said of its annotation was about the clusters that are now replaced.
            scheme = self._job.model.scheme
            document = replace(document, name=name, clusters=clusters, scheme=scheme, partial=False)
            yield document, confidence(doc)

    def _note(self, path: Path, losses: Losses) -> None:
        for kind, n_lost in losses.items():
            self._job.report.note(f"{path}: the format cannot hold {kind} ({n_lost:,} left out).")
