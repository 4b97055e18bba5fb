"""The commands of project.yml, as weasel splits them on Windows and elsewhere."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest
from weasel.util import commands, load_project_config

ROOT = Path(__file__).parents[2]
UNQUOTE = "scripts/unquote.py"
unquoted = runpy.run_path(str(ROOT / UNQUOTE))["unquoted"]
PATHS = {
    name: f"C:/Users/Zoë O'Neill/my {name}"
    for name in ("corpora", "config", "teacher", "pupil", "texts", "conll", "encoder")
}


@pytest.fixture
def split_commands(tmp_path, monkeypatch):
    """The arguments that each command's program gets."""
    shutil.copy(ROOT / "project.yml", tmp_path)

    def split(*, on_windows, **variables):
        monkeypatch.setattr(commands, "is_windows", on_windows)
        overrides = {f"vars.{name}": value for name, value in variables.items()}
        steps = load_project_config(tmp_path, overrides=overrides)["commands"]
        lines = [commands.split_command(line) for step in steps for line in step["script"]]
        return [list(map(unquoted, line[2:])) if line[1] == UNQUOTE else line[1:] for line in lines]

    return split


@pytest.mark.parametrize("variables", [{}, PATHS | {"name": "my run", "student": "my student"}])
def test_windows_gives_each_program_the_same_arguments(split_commands, variables):
    lines = split_commands(on_windows=False, **variables)
    assert len(lines) > 20
    assert split_commands(on_windows=True, **variables) == lines


@pytest.mark.parametrize("on_windows", [False, True])
def test_a_path_stays_one_argument(split_commands, on_windows):
    arguments = {word for line in split_commands(on_windows=on_windows, **PATHS) for word in line}
    assert set(PATHS.values()) <= arguments
    assert {word[:3] for word in arguments if "O'Neill" in word} == {"C:/"}


def test_the_pupil_is_the_bundled_model_of_the_runs_name(split_commands):
    assert any("en_coref_fast" in line for line in split_commands(on_windows=False, name="fast"))


@pytest.mark.parametrize("program", [["echoing.py"], ["-m", "echoing"]])
def test_the_program_runs_without_the_quotes(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("echoing.py").write_text("import sys; sys.exit([__name__, *sys.argv[1:]])")
    monkeypatch.setattr(sys, "argv", [UNQUOTE, *program, '"a b"', '""', "c"])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(str(ROOT / UNQUOTE), run_name="__main__")
    assert stop.value.code == ["__main__", "a b", "", "c"]
