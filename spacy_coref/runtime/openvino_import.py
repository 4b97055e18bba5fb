"""OpenVINO, imported without the report that it otherwise sends to an analytics service."""

import os
import sys

# Or else its thread library binds glibc's free(), and aborts a process that preloads tcmalloc.
os.environ.setdefault("TBB_ENABLE_SANITIZERS", "1")

_TELEMETRY = "openvino_telemetry"

# While this entry is None the package cannot be imported, and OpenVINO takes its own silent stub.
_hidden = sys.modules.setdefault(_TELEMETRY, None) is None  # type: ignore[arg-type]
try:
    import openvino
    from openvino import opset13 as ops
finally:
    if _hidden:
        del sys.modules[_TELEMETRY]

__all__ = ["openvino", "ops"]
