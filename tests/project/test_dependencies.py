import ast
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("group", ["dependencies", *EXTRAS])
def test_every_dependency_has_a_floor(group):
    requirements = [Requirement(line) for line in EXTRAS.get(group) or PROJECT[group]]
    floorless = {r.name for r in requirements if ">=" not in {s.operator for s in r.specifier}}
    assert floorless <= {PROJECT["name"]}


def test_the_package_declares_what_it_imports():
    """All but two of these distributions have the name of their module."""
    extras = ("ray", "langchain", "llama-index", "haystack")
    lines = PROJECT["dependencies"] + [line for extra in extras for line in EXTRAS[extra]]
    lines = [line.replace("index-core", "index").replace("stack-ai", "stack") for line in lines]
    modules = {name for path in ROOT.glob("spacy_coref/**/*.py") for name in imported_by(path)}
    imported = modules - sys.stdlib_module_names - {"spacy_coref"}
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    assert {"spacy", "torch", "ray"} <= {canonicalize_name(name) for name in imported} <= declared
