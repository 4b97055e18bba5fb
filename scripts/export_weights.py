"""Copy a run's compact model into the package: `export_weights.py COMPACT DESTINATION`."""

import shutil
import sys
from pathlib import Path

MAX_BYTES = 25_000_000

if __name__ == "__main__":
    compact, destination = map(Path, sys.argv[1:])
    size = sum(path.stat().st_size for path in compact.iterdir())
    if size > MAX_BYTES:
        sys.exit(f"{compact} has {size:,} bytes, and a bundled model may have {MAX_BYTES:,}.")
    shutil.copytree(compact, destination, dirs_exist_ok=True)
    print(f"Copied {size / 1e6:.1f} MB to {destination}. Now update its MODEL_CARD.md.")
