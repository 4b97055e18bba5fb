"""The names that a release has documented. Lists here may grow, and never shrink."""

import dataclasses
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import spacy
import typer
from spacy.util import registry

from spacy_coref.cli import app

# Each name, with its parameters or members.
IMPORTS = {
    "view:CorefView": "prefix clusters cluster_of resolve to_json",
    "view:Cluster": "mentions main name id index antecedents probabilities parts",
    "view:register_extensions": "",
    "rewriting:Resolution": "text edits start end to_source to_resolved to_json",
    "rewriting:Edit": "start end original new_start new_end replacement cluster",
    "rewriting:is_possessive_her": "words position",
    "markup:make_doc": "nlp text markup",
    "display:render_html": "doc prefix gold fragment",
    "batch:predict": "",
    "batch:resolve": "",
    "batch:render": "",
    "batch:cast": "",
    "batch:convert": "source target from_format to_format scheme encoding",
    "batch:inspect": "corpus format encoding lang max_span_width",
    "batch:Inputs": "paths format field encoding",
    "batch:Output": "file folder json",
    "batch:Model": "pretrained scheme threshold precision lang",
    "batch:Workers": "address count",
    "batch:Report": "",
    "evaluation:score": "key response format encoding intervals by_genre rules details resampling",
    "evaluation:compare": "key a b format encoding rules resampling",
    "evaluation:evaluate": "model corpus format encoding gold_tokens settings gpu_id",
    "evaluation:Evaluation": "report responses save",
    "evaluation:Rules": "singletons match lea_self_links",
    "evaluation:Details": "per_document errors examples",
    "evaluation:Resampling": "samples seed",
    "metrics:Score": "p r f",
    "metrics:Scores": "conll to_dict",
    "metrics:score_clusters": "pairs singletons lea_self_links",
    "metrics:score_documents": "keys responses singletons lea_self_links match",
    "document:CorefError": "",
    "document:Document": "name words clusters spaces sentence_starts speakers genre scheme partial",
    "document:Cluster": "id mentions parts",
    "document:Mention": "start end head gaps empty_nodes attributes",
    "document:EmptyNode": "position sentence number form deps",
    "document:MultiwordToken": "start end form",
    "formats:read": "path format annotated losses",
    "formats:write": "documents path format",
    "formats:replace_clusters": "path documents out format",
    "annotations.docbin:read_corpus": "path format annotated",
    "annotations.docbin:read_docbin": "path annotated losses",
    "annotations.docbin:write_docbin": "documents path",
    "annotations.documents:to_doc": "document vocab prefix",
    "annotations.documents:to_document": "doc prefix",
}
REGISTERED = {
    "architectures:SpanRanker": "encoder head",
    "architectures:TransformerEncoder": "name n_layers window context batch_pieces "
    "adapter_rank frozen_share learn_rate_scale dropout speakers",
    "architectures:RankerHead": "pruner inference max_span_width mentions_per_token "
    "min_mention_score mention_scorer_width mention_width fine_scorer_width max_schemes "
    "genres coarse_loss dropout",
    "architectures:CorefQA": "encoder n_windows n_echoes n_answers n_questions "
    "max_span_width mentions_per_token min_mention_score mention_scorer_width "
    "answer_scorer_width max_schemes dropout",
    "architectures:Cascade": "reader ranker sure reader_weight",
    "misc:CoarseToFine": "n_antecedents",
    "misc:Nearest": "n_antecedents",
    "misc:FirstOrder": "",
    "misc:HigherOrder": "n_rounds",
    "misc:EntityDecoder": "agreement dialogue cast",
    "misc:BestAntecedent": "",
    "misc:EnglishAugmenter": "swap_genders swap_names lower_case",
    "scorers:Scorer": "",
    "readers:Corpus": "path gold_tokens",
    "readers:Excerpts": "path seed max_words long_words long_share "
    "snippet_share raw_share genre_rates augmenter",
    "readers:Questions": "path scheme limit seed",
    "batchers:Batcher": "words",
    "schedules:WarmupLinear": "rate total_steps warmup",
}
MODEL = "--model -m --scheme --threshold --precision --lang"
TEXTS = f"{MODEL} --output -o --format --field"
JOB = f"{TEXTS} --output-dir --json --batch-size --ray --ray-address --workers"
SCORES = "--json --format --singletons --no-singletons --lea-self-links --samples --seed"
REPORT = f"{SCORES} --per-document --errors --examples"
COMMANDS = {
    "predict": JOB,
    "resolve": f"{JOB} --descriptions --first-in-sentence --first-per-entity --min-probability "
    "--brackets",
    "render": f"{TEXTS} --gold --predict --document",
    "cast": f"{TEXTS} --csv --min-mentions --unnamed",
    "convert": "--from --format --to --scheme",
    "inspect": "--format --lang --max-span-width --json",
    "score": f"{REPORT} --match --intervals --by-genre",
    "compare": f"{SCORES} --match",
    "evaluate": f"{REPORT} --gold-tokens --scheme --threshold --precision --gpu-id --output -o",
    "train": "--output -o --checkpoint-every --gpu-id",
}
SETTINGS = (
    "pretrained scheme threshold mentions_key span_cluster_prefix precision segment_length "
    "encoder_path decoder model scorer"
)


def names_in(thing):
    if isinstance(thing, type) and issubclass(thing, Exception):
        return set()
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    return {*dir(thing), *inspect.signature(thing).parameters, *(field.name for field in fields)}


@pytest.mark.parametrize("name", IMPORTS)
def test_a_name_imports(name):
    assert names_in(resolve_name(f"spacy_coref.{name}")) >= set(IMPORTS[name].split())


def test_every_name_that_the_manual_lists_imports():
    page = (Path(__file__).parents[2] / "docs/component.md").read_text("utf-8")
    rows = re.findall(r"^\| `(spacy_coref[\w.]+)` \| ((?:`\w+`(?:, )?)+)", page, re.MULTILINE)
    names = {f"{module}:{name}" for module, own in rows for name in re.findall(r"\w+", own)}
    assert names > {"spacy_coref.view:CorefView", "spacy_coref.batch:Report"}
    assert all(callable(resolve_name(name)) for name in names)


@pytest.mark.parametrize("name", REGISTERED)
def test_a_registered_function_resolves(name):
    kind, function = name.split(":")
    found = getattr(registry, kind).get(f"spacy_coref.{function}.v1")
    assert names_in(found) >= set(REGISTERED[name].split())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_options(name):
    parameters = typer.main.get_command(app).commands[name].params
    options = {option for p in parameters for option in p.opts + p.secondary_opts}
    assert options >= set(COMMANDS[name].split())


def test_the_component_keeps_its_settings_and_methods():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("neural_coref")
    assert nlp.get_pipe_config("neural_coref").keys() >= set(SETTINGS.split())
    assert set(dir(component)) >= {"load", "stream", "on_progress"}
    assert nlp.make_doc("Rain")._.coref.clusters == []


def test_the_scores_keep_their_names(make_tiny):
    nlp, examples = make_tiny()
    metrics = ("muc", "b_cubed", "ceaf_e", "lea", "mentions", "parts")
    names = {f"coref_{metric}_{part}" for metric in metrics for part in "prf"}
    assert nlp.evaluate(examples[:1]).keys() >= names | {"coref_conll_f", "coref_conll_per_scheme"}
