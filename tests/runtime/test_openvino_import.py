"""These fail if OpenVINO changes in a way that its import must follow."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

# It is found without being imported, since a plain import would send the report.
SPEC = find_spec("openvino")
pytestmark = pytest.mark.skipif(SPEC is None, reason="OpenVINO is for x86 CPUs")


def test_its_import_still_reports_and_still_has_a_stub_to_fall_back_on():
    folder = Path(SPEC.origin).parent
    assert "send_event(" in (folder / "tools/ovc/__init__.py").read_text("utf-8")
    sources = [path.read_text("utf-8") for path in folder.rglob("*.py")]
    importing = [source for source in sources if "import openvino_telemetry" in source]
    assert importing
    for source in importing:
        assert re.search(r"except ImportError:\s+import \S+telemetry_stub as tm", source)


@pytest.mark.parametrize("already", ["None", "types.ModuleType('the user imported it')"])
def test_it_is_imported_with_the_stub(tmp_path, already):
    code = f"""
import sys, types
if own := {already}:
    own.__path__ = []
    sys.modules["openvino_telemetry"] = own
import spacy_coref.runtime.openvino_import
assert sys.modules.pop("openvino_telemetry", None) is own
assert not [name for name in sys.modules if name.startswith("openvino_telemetry")]
print(sys.modules["openvino.tools.ovc.telemetry_utils"].tm.__name__)
"""
    # Should this ever fail, CI keeps the telemetry from sending anything.
    environment = os.environ | {"HOME": str(tmp_path), "CI": "true"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stdout.strip() == b"openvino.tools.ovc.telemetry_stub", done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the variable matters with glibc")
def test_its_thread_library_still_reads_the_variable():
    libraries = Path(SPEC.origin).parent.glob("libs/libtbb.so*")
    assert any(b"TBB_ENABLE_SANITIZERS" in path.read_bytes() for path in libraries)
