"""Give a pipeline the licence and sources of the model that it came from: `add_credits.py FOLDER`.

They go into its meta.json, where `spacy package` finds them. Sources that it lists already stay.
"""

import json
import sys
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).parent


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text(encoding="utf-8"))


def is_distilled(pipeline: Path) -> bool:
    """The small models, and those that start from them, are the ones on MiniLM."""
    files = [pipeline / "config.cfg", *pipeline.glob("*/coref.json")]
    return any("MiniLM" in path.read_text(encoding="utf-8") for path in files)


def add_credits(pipeline: Path) -> None:
    meta, credits = read_json(pipeline / "meta.json"), read_json(SCRIPTS / "meta.json")
    if is_distilled(pipeline):
        more = read_json(SCRIPTS / "meta_distilled.json")
        credits |= more | {"sources": credits["sources"] + more["sources"]}
        # Apache's terms ask that its text and a notice of the changes go with the altered layers.
        texts = [(SCRIPTS.parent / name).read_bytes() for name in ("NOTICE", "LICENSE-APACHE")]
        (pipeline / "LICENSES_SOURCES").write_bytes(b"\n".join(texts))
    own = [source for source in meta.get("sources") or [] if source not in credits["sources"]]
    meta["description"] = meta.get("description") or credits["description"]
    meta |= {"license": credits["license"], "sources": credits["sources"] + own}
    (pipeline / "meta.json").write_text(json.dumps(meta, indent=2), encoding="utf-8")


if __name__ == "__main__":
    try:
        add_credits(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"Error: {error}. Give the folder of a saved pipeline, such as RUN/model.")
