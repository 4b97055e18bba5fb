"""Copy a run's compact model into the package: `export_weights.py COMPACT DESTINATION`."""

import shutil
import sys
from pathlib import Path

MAX_BYTES, MAX_LARGE_BYTES = 25_000_000, 30_000_000

if __name__ == "__main__":
    compact, destination = map(Path, sys.argv[1:])
    size = sum(path.stat().st_size for path in compact.iterdir())
    limit = MAX_LARGE_BYTES if destination.name.endswith("_large") else MAX_BYTES
    if size > limit:
        sys.exit(f"{compact} has {size:,} bytes, and this bundled model may have {limit:,}.")
    shutil.copytree(compact, destination, dirs_exist_ok=True)
    print(f"Copied {size / 1e6:.1f} MB to {destination}. Now update its MODEL_CARD.md.")
