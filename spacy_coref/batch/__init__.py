"""What the commands do: many files in and out, safely. spaCy is imported only when it is needed."""

from spacy_coref.batch.agreement import agree
from spacy_coref.batch.cast_lists import cast
from spacy_coref.batch.conversion import convert
from spacy_coref.batch.inputs import Inputs
from spacy_coref.batch.inspection import inspect
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output
from spacy_coref.batch.pages import render
from spacy_coref.batch.predictions import predict
from spacy_coref.batch.ray import Workers
from spacy_coref.batch.report import Report
from spacy_coref.batch.rewrites import resolve
from spacy_coref.batch.table_folders import tables

__all__ = [
    "Inputs",
    "Model",
    "Output",
    "Report",
    "Workers",
    "agree",
    "cast",
    "convert",
    "inspect",
    "predict",
    "render",
    "resolve",
    "tables",
]
