"""`predict` and `resolve` on Ray Data. Only this file is imported where Ray is not asked for."""

from dataclasses import dataclass
from importlib.util import find_spec

from spacy_coref.batch.fields import Fields
from spacy_coref.batch.inputs import Input
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output
from spacy_coref.batch.report import Report
from spacy_coref.document import CorefError


@dataclass(frozen=True)
class Workers:
    """Where a job's workers run, and how many there are."""

    address: str | None = None  # of a running cluster; by default a Ray on this machine
    count: int | None = None  # by default as many as there are cores and memory for

    def run(
        self, sources: list[Input], output: Output, model: Model, fields: Fields, report: Report
    ) -> Report:
        if output.folder is None:
            raise CorefError("On Ray, each input gets a file of its own. Give --output-dir alone.")
        if not (find_spec("ray") and find_spec("pyarrow")):
            raise CorefError("Ray is not installed. Install spacy-neural-coref with [ray] added.")
        from spacy_coref.batch.ray.driver import run_job
        from spacy_coref.batch.ray.worker import Work

        # A README among the inputs is passed over, and its markup is not that of the records.
        first = next((source for source in sources if source.format != "text"), sources[0])
        work = Work(fields, model, first.field, first.encoding, first.markup)
        run_job(sources, output, work, self, report)
        return report
