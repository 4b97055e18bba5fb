import json
import runpy
import shutil
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
add_credits = runpy.run_path(str(ROOT / "scripts/add_credits.py"))["add_credits"]
OWN = {"name": "Our contracts"}


@pytest.mark.parametrize(
    ("model", "is_small"),
    [
        ("en_coref_large", False),
        ("en_coref_base", False),
        ("en_coref_medium", True),
        ("en_coref_fast", True),
        ("xx_coref_base", False),
    ],
)
def test_a_pipeline_credits_what_its_model_was_made_from(tmp_path, model, is_small):
    (tmp_path / "neural_coref").mkdir()
    shutil.copy(ROOT / "spacy_coref/weights" / model / "coref.json", tmp_path / "neural_coref")
    (tmp_path / "config.cfg").touch()
    (tmp_path / "meta.json").write_text(json.dumps({"lang": "en", "sources": [OWN]}))
    add_credits(tmp_path)
    add_credits(tmp_path)

    meta = json.loads((tmp_path / "meta.json").read_text())
    names = " ".join(source["name"] for source in meta["sources"])
    assert [names.count(name) for name in ("LitBank", "TNE", OWN["name"])] == [1, 1, 1]
    assert names.count("MiniLM") == is_small
    assert names.count("NARC") == model.startswith("xx")
    assert meta["lang"] == "en"
    assert meta["license"].startswith("CC BY-SA 4.0")
    assert ("Apache-2.0" in meta["license"]) == (tmp_path / "LICENSES_SOURCES").exists() == is_small


def test_the_wheel_has_apaches_text_and_notice():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    texts = "".join((ROOT / name).read_text("utf-8") for name in project["license-files"])
    assert "Apache-2.0" in project["license"].split(" AND ")
    assert "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION" in texts
    assert "altered layers of all-MiniLM-L12-v2" in texts
