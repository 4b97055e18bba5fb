"""The Parquet type of each field that a command adds. A shard's own values might not show it."""

import pyarrow

_INT, _TEXT, _list = pyarrow.int64(), pyarrow.string(), pyarrow.list_
_ENTITY = {
    "name": _TEXT,
    "type": _TEXT,
    "pronouns": pyarrow.map_(_TEXT, _INT),
    "main": _list(_INT),
    "mentions": _list(_TEXT),
    "antecedents": _list(_INT),
    "probabilities": _list(pyarrow.float64()),
    "parts": _list(_INT),
}
_EDIT = {
    "start": _INT,
    "end": _INT,
    "original": _TEXT,
    "new_start": _INT,
    "new_end": _INT,
    "replacement": _TEXT,
    "cluster": _INT,
    "probability": pyarrow.float64(),
    "sources": _list(_list(_INT)),
}

TYPES = {
    "clusters": _list(_list(_list(_INT))),
    "coref_entities": _list(pyarrow.struct(_ENTITY)),
    "split_antecedents": _list(_list(_INT)),
    "resolved_text": _TEXT,
    "coref_edits": _list(pyarrow.struct(_EDIT)),
    "spacy_coref_version": _INT,
}
