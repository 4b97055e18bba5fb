"""OpenVINO, imported without the report that it otherwise sends to an analytics service.

Its own ways to opt out are a file in the user's home folder, and the variable CI. Neither is
for a library to set.
"""

import os
import sys

# Or else its thread library binds glibc's free(), and aborts a process that preloads tcmalloc.
# That library reads the variable itself, and OpenVINO has no setting for it.
os.environ.setdefault("TBB_ENABLE_SANITIZERS", "1")

_TELEMETRY = "openvino_telemetry"

# While this entry is None the package cannot be imported, and OpenVINO takes its own silent stub.
_imported = sys.modules.get(_TELEMETRY)
sys.modules[_TELEMETRY] = None  # type: ignore[assignment]
try:
    import openvino
    from openvino import opset13 as ops
finally:
    del sys.modules[_TELEMETRY]
    if _imported:
        sys.modules[_TELEMETRY] = _imported

__all__ = ["openvino", "ops"]
