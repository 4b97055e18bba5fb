"""Short texts with their mentions in brackets, one to a line: `[Ines|1] sold [[her|1] van|2].`

The id in `[they|1+2]` stands for the entities 1 and 2 together.
`[br]` is a line break and `[p]` a paragraph break, each in place of the spaces around it.
`##` starts a comment, and `# kind: NAME scheme: SCHEME` describes the lines below it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.document import Document
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.source import Source

_HEADER = re.compile(r"# kind: (\S+) scheme: (\S+)")
_BREAKS = {"br": "\n", "p": "\n\n"}
_BREAK = re.compile(r" *\[(br|p)\] *")
_MARK = re.compile(r"(\[|\|\w+(?:\+\w+)*\])")


def read_brackets(path: Path | str, encoding: str | None = None) -> Iterator[Document]:
    source = Source(Path(path), encoding=encoding)
    kind = scheme = None
    for number, line in source.lines():
        line = line.strip()
        if header := _HEADER.fullmatch(line):
            kind, scheme = header.groups()
        elif line.startswith("#") and not line.startswith("##"):
            raise source.error(number, "a header reads `# kind: NAME scheme: SCHEME`.")
        elif line and not line.startswith("##"):
            name = f"{source.path.stem}_{number}"
            document = document_from_text(name, *_parse(line, source, number))
            yield replace(document, genre=kind, scheme=scheme)


def _parse(
    line: str, source: Source, number: int
) -> tuple[str, list[CharacterMention], dict[str, list[str]]]:
    text, opened, mentions = "", [], []
    for part in _MARK.split(_BREAK.sub(lambda match: _BREAKS[match[1]], line)):
        if part == "[":
            opened.append(len(text))
        elif not _MARK.fullmatch(part):
            text += part
        elif not opened or not text[opened[-1] :].strip():
            raise source.error(number, f"{part} closes no mention. Write [words{part}.")
        else:
            mentions.append(CharacterMention(part[1:-1], [(opened.pop(), len(text))]))
    if opened:
        raise source.error(number, "a [ is never closed. End a mention with |1], |2] and so on.")
    ids = {mention.cluster_id for mention in mentions}
    parts = {id_: id_.split("+") for id_ in ids if "+" in id_}
    if unknown := {part for own in parts.values() for part in own} - ids:
        raise source.error(number, f"the part {min(unknown)} has no mention of its own. Mark one.")
    return text, mentions, parts
