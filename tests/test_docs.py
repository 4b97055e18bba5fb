"""The docs' examples run as written.

A page's `python` blocks run in order in an empty folder, and a `text` block right after one is its
output. So do its `console` blocks, whose lines without a `$` are the output if there are any.
Blocks marked `py`, `sh` or `bash` need files that only a user has, and are not run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```\n(?:\n?```text\n(.*?)^```$)?", re.M | re.S)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CARDS = sorted(ROOT.glob("spacy_coref/weights/*/*.md"))


def run_console(session):
    lines = session.replace("\\\n", "").splitlines(keepends=True)
    commands = "".join(line.removeprefix("$ ") for line in lines if line.startswith("$ "))
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        # What a page installs goes to its own folder, and nothing is fetched for it.
        "PIP_TARGET": str(Path.cwd() / "site"),
        "PIP_NO_DEPS": "1",
    }
    result = subprocess.run(["bash", "-ec", commands], env=environment, capture_output=True)
    assert result.returncode == 0, result.stdout.decode() + result.stderr.decode()
    if expected := "".join(line for line in lines if not line.startswith("$ ")):
        assert result.stdout.decode() == expected


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    names = {}
    for language, code, output in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_console(code)
        else:
            exec(code, names)
            assert capsys.readouterr().out == output, code


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES + CARDS, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
