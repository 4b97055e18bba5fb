import json

import pytest
from typer.testing import CliRunner

from spacy_coref.cli import app


@pytest.fixture
def run():
    return lambda *args: CliRunner().invoke(app, [str(arg) for arg in args])


@pytest.fixture
def run_json(run):
    def invoke(*args):
        result = run(*args, "--json")
        assert result.exit_code == 0, (result.stderr, result.exception)
        return json.loads(result.stdout)

    return invoke


@pytest.fixture
def conll(tmp_path):
    """Writes a file of documents, each given as words with their tags: "Ines/(1) sat"."""

    def write(file_name, **documents):
        lines = []
        for name, text in documents.items():
            rows = (token.partition("/") for token in text.split())
            lines += [f"#begin document ({name}); part 000"]
            lines += [f"{word}\t{tag or '-'}" for word, _, tag in rows]
            lines += ["", "#end document"]
        (tmp_path / file_name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / file_name

    return write
