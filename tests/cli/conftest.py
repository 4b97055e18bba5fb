import json
from pathlib import Path

import pytest
from spacy.language import Language
from typer.testing import CliRunner

from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.cli import app
from spacy_coref.document import CorefError
from spacy_coref.pipeline import loader

FAKE_ENTITIES = [{"ines", "she", "her"}, {"omar", "he", "his"}, {"they"}]


@Language.factory(
    "fake_coref",
    default_config={
        "pretrained": "base",
        "scheme": "a",
        "threshold": 0.0,
        "precision": "auto",
        "span_cluster_prefix": "coref_clusters",
    },
)
class FakeCoref:
    """Clusters the words of FAKE_ENTITIES, each link with probability 0.75. "Ctrl-C" stops it."""

    def __init__(self, nlp, name, pretrained, scheme, threshold, precision, span_cluster_prefix):
        self.prefix = span_cluster_prefix
        self.pretrained = pretrained
        self.threshold = threshold

    def load(self):
        if self.pretrained == "missing":
            raise CorefError("There is no model 'missing'.")

    def __call__(self, doc):
        if doc.text == "Ctrl-C":
            raise KeyboardInterrupt
        found = [[(t.i, t.i + 1) for t in doc if t.lower_ in words] for words in FAKE_ENTITIES]
        clusters = [
            StoredCluster(
                spans,
                links=[None, *(Link(position, 0.75) for position in range(len(spans) - 1))],
                parts=[0, 1] if all(found) and spans is found[2] else [],
            )
            for spans in found
            if spans and self.threshold <= 0.75
        ]
        set_clusters(doc, clusters, self.prefix)
        return doc


@pytest.fixture
def fake_cli(monkeypatch, tmp_path):
    """Runs a command with the fake model in an empty folder, after writing the given files.

    A file's content is text, bytes or a list of JSON records.
    """
    monkeypatch.setattr(loader, "FACTORY", "fake_coref")
    monkeypatch.chdir(tmp_path)

    def run(command, files=None, stdin=None, status=0):
        for name, content in (files or {}).items():
            if isinstance(content, list):
                content = "".join(json.dumps(record) + "\n" for record in content)
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        result = CliRunner().invoke(app, command, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        result.records = lambda: [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
