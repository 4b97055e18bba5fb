"""Which of a file's annotations are its coreference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# What we write.
PLAIN_LABEL = "Mention"  # for a mention without an entity type
COREFERENCE_RELATION, SPLIT_RELATION = "Coreference", "SplitAntecedent"

# Every project names its own relations, so they are known by what the name contains.
_COREFERENCE = re.compile(
    r"""co-?_?ref | anaph | cataph | antecedent | same | equiv | alias
    | (?: (?<![a-z]) | (?-i: (?<=[a-z])(?=[A-Z]) ) ) (?:ident|refers)  # not "president", "prefers"
    """,
    re.I | re.VERBOSE,
)
_OTHER = re.compile(r"bridg|part|member|subset|assoc|^no[nt]|near", re.I)
_SPLIT = re.compile("split.?ante", re.I)


@dataclass(frozen=True)
class Selection:
    """What is left empty is settled by the file, if it leaves only one sensible choice."""

    layers: Sequence[str] = ()  # those whose spans are the mentions
    relations: Sequence[str] = ()  # the labels of the links that mean coreference
    annotator: str | None = None

    def __post_init__(self) -> None:
        for name, value in (("layers", self.layers), ("relations", self.relations)):
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))

    def settles(self, labels: Sequence[str]) -> bool:
        """Whether the user's choice, or else a label, tells what a link means."""
        patterns = (_COREFERENCE, _OTHER, _SPLIT)
        return bool(self.relations) or any(p.search(label) for p in patterns for label in labels)

    def meaning(
        self, labels: Sequence[str], *, implied: bool = False
    ) -> Literal["same", "split", "other"]:
        """What a link with these labels says. An `implied` one needs no label to say "same"."""
        named = {relation.casefold() for relation in self.relations}
        unnamed = [label for label in labels if label.casefold() not in named]
        if any(map(_SPLIT.match, unnamed)):
            return "split"
        if any(map(_OTHER.search, unnamed)):
            return "other"
        if named:
            return "same" if len(unnamed) < len(labels) else "other"
        return "same" if implied or any(map(_COREFERENCE.search, labels)) else "other"
