"""The records of a JSON lines file, checked, and the kind of offsets that each one has."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spacy_coref.document import CorefError
from spacy_coref.formats.source import Source

VERSION_KEY = "spacy_coref_version"
VERSION = 1


@dataclass
class Record:
    source: Source
    line: int
    values: dict[str, Any]

    def error(self, problem: str) -> CorefError:
        return self.source.error(self.line, problem)

    def get(self, key: str, kind: type, depth: int = 0) -> Any:
        """The value, which must be of `kind` inside `depth` levels of lists, or else None."""

        def checked(value: Any, levels: int) -> Any:
            if levels and isinstance(value, list):
                return [checked(item, levels - 1) for item in value]
            if not levels and type(value) is kind:
                return value
            # A data frame may have turned 4 into 4.0.
            if not levels and kind is int and isinstance(value, float) and value.is_integer():
                return int(value)
            shape = "list[" * depth + kind.__name__ + "]" * depth
            raise self.error(
                f'"{key}" should have the type {shape}, but has '
                f"{json.dumps(value, ensure_ascii=False)[:40]}. Correct it or remove it."
            )

        return None if self.values.get(key) is None else checked(self.values[key], depth)

    @cached_property
    def tokens(self) -> list[str] | None:
        sentences = self.get("sentences", str, depth=2)
        if sentences is None:
            return self.get("tokens", str, depth=1)
        return [token for sentence in sentences for token in sentence]

    @cached_property
    def clusters(self) -> list[list[list[int]]]:
        gold, predicted = (self.get(key, int, 3) for key in ("clusters", "predicted_clusters"))
        if gold and predicted is not None:
            raise self.error(
                'the record has both "clusters" and "predicted_clusters", and either could be '
                "meant. Remove the other one."
            )
        if gold is None and predicted is None and self.source.annotated:
            raise self.source.no_coreference(
                f'the record on line {self.line} has no "clusters". Give it [] if it has none.'
            )
        clusters = gold or predicted or []
        for mention in (mention for cluster in clusters for mention in cluster):
            if len(mention) != 2:
                raise self.error(f"the mention {mention} should be a pair: [start, end].")
        return clusters

    def counts_tokens(self) -> bool:
        """Whether its offsets count tokens, and not characters."""
        readings = {"e2e": self._misfit_in_tokens, "fastcoref": self._misfit_in_text}
        # Beside a text, "tokens" may be the user's own field, such as a count.
        present = {
            "e2e": None if self.source.format == "fastcoref" else self.tokens,
            "fastcoref": None if self.source.format == "e2e" else self.get("text", str),
        }
        misfits = {kind: misfit() for kind, misfit in readings.items() if present[kind] is not None}
        fitting = [kind for kind, misfit in misfits.items() if misfit is None]
        if not misfits:
            keys = {"e2e": '"sentences" or "tokens"', "fastcoref": '"text"'}
            needed = keys.get(self.source.format, '"sentences", "tokens" or "text"')
            raise self.error(f"the record has no words. Give it {needed}.")
        if not fitting:
            raise self.error(" Also, ".join(filter(None, misfits.values())))
        if len(fitting) > 1 and any(self.clusters):
            raise self.error(
                "the record has both a text and tokens, and its offsets could count either. "
                "Name the format: e2e for tokens, or fastcoref for characters."
            )
        return fitting[0] == "e2e"

    def _misfit_in_tokens(self) -> str | None:
        tokens = self.tokens or []
        for start, end in (mention for cluster in self.clusters for mention in cluster):
            if not 0 <= start <= end < len(tokens):
                return (
                    f"the mention [{start}, {end}] does not fit the {len(tokens)} tokens. Token "
                    "offsets run from 0 through the whole document, and include their end."
                )
            if not any(tokens[index].strip() for index in range(start, end + 1)):
                return f"the tokens of the mention [{start}, {end}] are blank. Correct it."
        return None

    def _misfit_in_text(self) -> str | None:
        text = self.values["text"]
        for start, end in (mention for cluster in self.clusters for mention in cluster):
            if not 0 <= start < end <= len(text):
                return (
                    f"the mention [{start}, {end}] does not fit the text's {len(text)} characters. "
                    "Character offsets run from 0, and exclude their end."
                )
            if text[start:end].isspace():
                return f"the characters of the mention [{start}, {end}] are blank. Correct it."
        return None


def read_records(source: Source) -> Iterator[Record]:
    for number, line in source.lines():
        if not line.strip():
            continue
        if line.lstrip().startswith("["):
            raise source.error(
                number, "this is a JSON array, not a JSON object. Put one document on each line."
            )
        try:
            values = json.loads(line)
            json.dumps(values, ensure_ascii=False).encode()  # fails on half a surrogate pair
        except (ValueError, RecursionError) as error:
            reason = (
                f"{error.msg}, column {error.colno}"
                if isinstance(error, json.JSONDecodeError)
                else error
            )
            raise source.error(
                number, f"this is not valid JSON ({reason}). Put one whole object on each line."
            ) from None
        if not isinstance(values, dict):
            raise source.error(number, "this is not a JSON object. Put one document on each line.")
        record = Record(source, number, values)
        if (version := record.get(VERSION_KEY, int) or VERSION) > VERSION:
            raise record.error(
                f"the record is in format {version}, and this release reads up to {VERSION}. "
                "Upgrade spacy-neural-coref."
            )
        if "subtoken_map" in values:
            raise record.error(
                'the record has a "subtoken_map", so its tokens are some encoder\'s wordpieces. '
                "Use the corpus as it was before that preprocessing."
            )
        yield record
