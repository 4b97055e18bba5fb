"""A model or a response against a corpus or a benchmark. Only running a model imports torch."""

from spacy_coref.evaluation.evaluator import Evaluation, evaluate
from spacy_coref.evaluation.response_files import compare, score
from spacy_coref.metrics.reports import Details, Rules
from spacy_coref.metrics.resampling import Resampling

__all__ = ["Details", "Evaluation", "Resampling", "Rules", "compare", "evaluate", "score"]
