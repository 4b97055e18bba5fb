"""The models that come with the package. Listing them needs no spaCy."""

from pathlib import Path

BUNDLED = Path(__file__).parent.parent / "weights"
# Stands for the model of a pipeline's language.
AUTO = "auto"


def bundled_names() -> list[str]:
    return sorted(path.name for path in BUNDLED.glob("*") if path.is_dir())


def is_bundled(name: str) -> bool:
    return name == AUTO or name in bundled_names()
