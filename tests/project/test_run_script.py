"""What `./run` installs, with stand-ins for the programs that it calls."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="./run is a bash script")

ROOT = Path(__file__).parents[2]
CPU_INDEX = "--index-url https://download.pytorch.org/whl/cpu"
USUAL, CPU = "install torch==2.13.0", "install torch==2.13.0+cpu"
FROM_CPU_INDEX = f"install --no-deps {CPU_INDEX} torch==2.13.0+cpu"
PROGRAMS = {
    "uname": 'echo "${SYSTEM:-Linux}"',
    "nvidia-smi": '[ -n "$GPU" ]',
    "python3": 'mkdir -p "$3/bin" && cp "${0%/*}"/{pip,python} "$3/bin"',
    "python": 'echo "python $*"',
    "pip": """
        echo "pip $*"; echo "$*" >> "$CALLS"
        case "$*" in
            show*) [ -n "$HAS_TORCH" ] ;;
            index*pytorch.org*) [ -n "$REACHES" ] && echo "Available versions: 2.13.0+cpu" ;;
            index*) [ "$PIP_QUIET" = 1 ] || echo "Available versions: 2.14.0+cpu, 2.13.0$OWN" ;;
            *pytorch.org*) eval "$ON_DOWNLOAD" ;;
            *-e*) eval "$ON_PROJECT" ;;
        esac""",
}


class Clone:
    def __init__(self, folder):
        self.root, self.programs, self.log = folder / "a clone", folder / "bin", folder / "calls"
        self.root.mkdir()
        self.programs.mkdir()
        for name in ("run", "pyproject.toml"):
            shutil.copy(ROOT / name, self.root)
            os.utime(self.root / name, (0, 0))
        for name, code in PROGRAMS.items():
            (self.programs / name).write_text(f"#!/usr/bin/env bash\n{code}\n")
            (self.programs / name).chmod(0o755)

    def run(self, *arguments, **machine):
        self.log.write_text("")
        machine |= {"PATH": f"{self.programs}:{os.environ['PATH']}", "CALLS": str(self.log)}
        command = [self.root / "run", *arguments]
        return subprocess.run(command, env=machine, capture_output=True, text=True)

    def calls(self, command):
        return [line for line in self.log.read_text().splitlines() if line.startswith(command)]


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


@pytest.mark.parametrize(
    ("machine", "installs", "is_large"),
    [
        ({"REACHES": "1"}, [FROM_CPU_INDEX], False),
        ({"REACHES": "1", "OWN": "+cpu"}, [CPU], False),
        ({"OWN": "+cpu", "PIP_QUIET": "1"}, [CPU], False),
        ({}, [USUAL], True),
        ({"REACHES": "1", "ON_DOWNLOAD": "exit 1"}, [FROM_CPU_INDEX, USUAL], True),
        ({"REACHES": "1", "GPU": "1"}, [USUAL], True),
        ({"SYSTEM": "Darwin"}, [USUAL], False),
        ({"HAS_TORCH": "1"}, [], False),
    ],
)
def test_which_torch_is_installed(clone, machine, installs, is_large):
    result = clone.run("predict", **machine)
    assert clone.calls("install") == [*installs, f"install -e {clone.root}[test]"]
    assert ("several GB" in result.stderr.partition(f"pip {USUAL}\n")[0]) == is_large
    assert result.stdout == "python -m spacy_coref predict\n"


def test_another_index_is_asked_only_when_needed_and_only_briefly(clone):
    clone.run("predict", OWN="+cpu")
    assert clone.calls("index") == ["index versions torch"]
    clone.run("install")
    assert clone.calls("index")[1:] == [f"index versions torch {CPU_INDEX} --retries 0 --timeout 5"]


def test_an_interrupted_download_does_not_start_a_larger_one(clone):
    result = clone.run("predict", REACHES="1", ON_DOWNLOAD="kill -INT $PPID; exit 1")
    assert (result.returncode, clone.calls("install")) == (130, [FROM_CPU_INDEX])


def test_it_installs_once(clone):
    assert clone.run("install", "dev").stdout == ""
    assert clone.calls("install -e") == [f"install -e {clone.root}[test,dev]"]
    assert clone.run("test").stdout.startswith("python -m pytest")
    assert clone.calls("") == []


def test_a_failed_install_is_tried_again(clone):
    result = clone.run("predict", ON_PROJECT="exit 1")
    assert (result.returncode, result.stdout) == (1, "")
    clone.run("predict")
    assert len(clone.calls("install -e")) == 1
