"""From a `pretrained` setting to the folder that holds the model, and what it says of itself."""

from pathlib import Path
from typing import Any

import srsly
from spacy.util import get_package_path, is_package

from spacy_coref.document import CorefError
from spacy_coref.storage.bundled import AUTO, BUNDLED, bundled_names
from spacy_coref.storage.permissions import refuse_unreadable

MANIFEST = "coref.json"
# Version 1 lacks the weights that score entity types.
FORMAT_VERSION = 2
REMEDY = "Install or copy the model again."


def choose_model(name: str | None, lang: str | None) -> str:
    """What "auto" or no name stands for in a language. With no language, that is English."""
    if name not in (None, AUTO):
        return str(name)
    return "en_coref_base" if lang in (None, "en") else "xx_coref_base"


def find_model(name: str) -> Path:
    """A bundled model, an installed model package, a saved pipeline or a model's own folder."""
    name, bundled = choose_model(name, None), bundled_names()
    if name in bundled:
        return BUNDLED / name
    if name and Path(name).is_dir():
        root = Path(name)
    elif name.isidentifier() and is_package(name):
        root = get_package_path(name)
    else:
        raise CorefError(
            f"No model is named {name!r}. Set `pretrained` to {AUTO!r}, a bundled model "
            f"({', '.join(bundled) or 'they are missing: install spacy-neural-coref again'}), "
            "an installed model package or a folder."
        )
    refuse_unreadable(root)
    # The model itself, a pipeline around it, or a package around that.
    for pattern in (MANIFEST, f"*/{MANIFEST}", f"*/*/{MANIFEST}"):
        folders = sorted(path.parent for path in root.glob(pattern))
        if len(folders) == 1:
            return folders[0]
        if folders:
            listed = ", ".join(map(str, folders))
            raise CorefError(f"{name} holds several models. Choose one of: {listed}.")
    refuse_unreadable(*root.glob("*/"))
    raise CorefError(
        f"{name} holds no coreference model: it has no {MANIFEST}. "
        "Give a pipeline that was saved with a neural_coref component."
    )


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest: Any = srsly.read_json(path)
        version = manifest["version"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        refuse_unreadable(path)
        raise CorefError(f"{path} is missing or damaged. {REMEDY}") from error
    if version > FORMAT_VERSION:
        raise CorefError(
            f"{folder} is stored in format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-neural-coref."
        )
    return manifest


def language_of(name: str) -> str:
    """The code of the language that a model was last trained on."""
    return read_manifest(find_model(name))["lang"]
