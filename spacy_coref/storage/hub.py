"""Finding an encoder's files: in a folder, in Hugging Face's cache, or by download from its hub."""

import re
from contextlib import suppress
from pathlib import Path

from huggingface_hub import HfApi, constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from thinc.api import Model

from spacy_coref.document import CorefError
from spacy_coref.models.encoder.pretrained import IncompleteEncoder, split_revision
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.storage.permissions import refuse_unreadable

_CONFIG = "config.json"
_TOKENIZER = r"tokenizer[^/]*|special_tokens_map\.json|added_tokens\.json"
_VOCABULARY = r"vocab\.\w+|merges\.txt|[^/]*\.model"
_WEIGHTS = (
    r"model[-\w]*\.safetensors(\.index\.json)?",
    r"pytorch_model[-\w]*\.bin(\.index\.json)?",
)


def load_base(encoder: Model, copy: str | None) -> None:
    """Load the transformer that the config names, if any, or the copy of it in a folder."""
    if not isinstance(encoder, TransformerEncoder):
        return
    name, revision = split_revision(copy or encoder.source)
    if Path(name).exists() or Path(name).is_absolute():
        load_folder(encoder, Path(name))
    else:
        _load_from_hub(encoder, name, revision)
    encoder.adapts_its_base = encoder.backbone.keeps_embeddings


def load_folder(
    encoder: TransformerEncoder,
    folder: Path,
    *,
    origin: str | None = None,
    remedy: str = "copy or install them again",
) -> None:
    try:
        encoder.load(str(folder.resolve()), origin=origin)
    except IncompleteEncoder as error:
        refuse_unreadable(folder, *folder.glob("*"))
        raise IncompleteEncoder(
            f"Cannot load the encoder in {folder}. Its files are missing or damaged: {remedy}. "
            f"({error})"
        ) from error


def is_pinned(source: str) -> bool:
    """A commit cannot change, though a branch can."""
    return bool(re.fullmatch(".+@[0-9a-f]{40}", source))


def cached_folder(name: str, revision: str | None) -> Path | None:
    with suppress(HFValidationError):
        if isinstance(config := try_to_load_from_cache(name, _CONFIG, revision=revision), str):
            return Path(config).parent
    return None


def _load_from_hub(encoder: TransformerEncoder, name: str, revision: str | None) -> None:
    """transformers is given only folders, as it asks the hub about each file that one lacks."""
    origin = source if is_pinned(source := f"{name}@{revision}") else None

    if revision and _load_cached(encoder, name, revision, origin):
        return
    try:
        folder = _download(name, revision)
    # The hub's client passes on the errors of its HTTP, proxy and transfer libraries, which
    # have no class in common.
    except Exception as error:
        if not revision and _load_cached(encoder, name, revision, origin):
            return
        raise CorefError(
            f"Cannot download the encoder {name!r} from {constants.ENDPOINT}. Check the name, the "
            "connection and any proxy, and try again. Or set `encoder_path` to a folder that "
            f"holds a copy. ({type(error).__name__}: {error})"
        ) from error
    remedy = f"delete {folder.parents[1]} to download them again"
    load_folder(encoder, folder, origin=origin, remedy=remedy)


def _load_cached(
    encoder: TransformerEncoder, name: str, revision: str | None, origin: str | None
) -> bool:
    with suppress(IncompleteEncoder):
        if folder := cached_folder(name, revision):
            load_folder(encoder, folder, origin=origin)
            return True
    return False


def _download(name: str, revision: str | None) -> Path:
    """Fetch what the cache lacks. The weights come last, so no download that was cut can load."""
    info = HfApi().model_info(name, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    files = [file.rfilename for file in info.siblings or ()]
    tokenizer, *formats = (
        [file for file in files if re.fullmatch(pattern, file)]
        for pattern in (f"{_TOKENIZER}|{_VOCABULARY}", *_WEIGHTS)
    )
    for file in (_CONFIG, *tokenizer, *next(filter(None, formats), ())):
        path = hf_hub_download(name, file, revision=revision)
    return Path(path).parent
