"""Texts with the right speakers and listeners of some of their quotations."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc
from spacy.training import Example

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.decoding.clusters import Choices
from spacy_coref.document import CorefError
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.text.lexicon import LISTENER
from spacy_coref.text.quotations import find_quotations
from spacy_coref.training.speakers.hiding import Exercise
from spacy_coref.training.speakers.replay import Step

NOBODY = "nobody"  # the speaker of a quoted title or term


@dataclass(frozen=True)
class Lesson:
    steps: Sequence[Step]
    # By role, in text order: a token of a quotation, and who speaks or hears it.
    answers: Mapping[str, list[tuple[int, Hashable]]]
    # Spans that show who an entity is.
    mentions: Mapping[tuple[int, int], Hashable]
    # Whether an entity that has none of those is known to be someone else.
    is_complete: bool

    def answer(self, role: str, start: int, end: int) -> Hashable | None:
        own = self.answers[role]
        place = bisect_left(own, start, key=lambda answer: answer[0])
        return own[place][1] if place < len(own) and own[place][0] < end else None

    def who(self, spans: Iterable[tuple[int, int]]) -> set[Hashable]:
        """Whose mentions these are. In a novel, one person may go by several names."""
        votes = Counter(self.mentions[span] for span in spans if span in self.mentions)
        return {who for who, _ in votes.most_common(1 if self.is_complete else None)}

    def identities(self, choices: Choices) -> dict[int, set[Hashable]]:
        """For each entity, those who have most of their mentions in it."""
        votes: dict[int, Counter[Hashable]] = defaultdict(Counter)
        for (start, end), entity in zip(choices.spans.tolist(), choices.entities, strict=True):
            if (start, end) in self.mentions:
                votes[entity][self.mentions[start, end]] += 1
        totals = sum(votes.values(), Counter())
        return {e: {who for who in own if 2 * own[who] > totals[who]} for e, own in votes.items()}


def novel_lesson(exercise: Exercise, doc: Doc, steps: Sequence[Step]) -> Lesson:
    starts = [token.idx for token in doc]
    answers: dict[str, list[tuple[int, Hashable]]] = {"speaker": [], "listener": []}
    for clue in exercise.clues:
        token = bisect_left(starts, clue.character + 1) - 1
        answers["speaker" if clue.is_speaker else "listener"].append((token, clue.name))
    names, quoted = {clue.name for clue in exercise.clues}, _quoted_tokens(doc)
    mentions = {
        (start, end): name
        for start in range(len(doc))
        if doc[start].is_title and not (doc[start].text == "I" and start in quoted)
        for end in range(start + 1, start + 5)
        if (name := " ".join(doc[start:end].text.split())) in names
    }
    return Lesson(steps, answers, mentions, is_complete=False)


def litbank_lesson(example: Example, path: Path, steps: Sequence[Step]) -> Lesson:
    """`path` is the excerpt's file in `quotations/tsv`, beside which LitBank has `coref/tsv`."""
    if (annotation := read_annotation(example, DEFAULT_PREFIX)) is None:
        raise CorefError(f"{path.stem} has no clusters in the corpus. Convert LitBank again.")
    doc, gold = example.predicted, annotation.mentions
    tokens = _tokens(doc, path.with_suffix(".txt"))
    entities = _entities(path.parents[2] / "coref/tsv" / path.name, tokens, gold)
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    who = {row[1]: entities.get(row[2], row[2]) for row in rows if row[0] == "ATTRIB"}
    speakers: dict[int, Hashable] = {}
    for row in (row for row in rows if row[0] == "QUOTE" and row[1] in who):
        start, last = tokens[int(row[2]), int(row[3])], tokens[int(row[4]), int(row[5])]
        speakers |= dict.fromkeys(range(start, last + 1), who[row[1]])
    words = [token for token in doc if not token.is_space]
    answers: list[tuple[int, Hashable]] = []
    reach = 0
    for quotation in find_quotations(words, LEXICON):
        start, end = quotation.tokens(words)
        # A quotation inside another is not annotated.
        if start >= reach:
            answers.append((start, speakers.get((start + end) // 2, NOBODY)))
            reach = end
    persons = {(i, i + 1): LEXICON.persons.get(doc[i].lower_) for i in sorted(speakers)}
    heard: list[tuple[int, Hashable]] = [
        (span[0], gold[span]) for span, own in persons.items() if own == LISTENER and span in gold
    ]
    return Lesson(steps, {"speaker": answers, "listener": heard}, gold, is_complete=True)


def _quoted_tokens(doc: Doc) -> set[int]:
    words = [token for token in doc if not token.is_space]
    return {i for own in find_quotations(words, LEXICON) for i in range(*own.tokens(words))}


def _tokens(doc: Doc, path: Path) -> dict[tuple[int, int], int]:
    """For each word of each line of the file, the Doc's token in which it starts."""
    owners = [token.i for token in doc if not token.is_space for _ in token.text]
    found, n_characters = {}, 0
    lines = [line.split(" ") for line in path.read_text(encoding="utf-8").splitlines()]
    if sum(len(word) for line in lines for word in line) != len(owners):
        raise CorefError(f"{path} is not the text of its document. Fetch LitBank again.")
    for number, line in enumerate(lines):
        for place, word in enumerate(line):
            found[number, place] = owners[min(n_characters, len(owners) - 1)]
            n_characters += len(word)
    return found


def _entities(
    path: Path, tokens: Mapping[tuple[int, int], int], gold: Mapping[tuple[int, int], int]
) -> dict[str, Hashable]:
    """The gold cluster of each of LitBank's names for an entity."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]

    def spans() -> Iterator[tuple[str, tuple[int, int]]]:
        for row in (row for row in rows if row[0] == "MENTION"):
            a, b, c, d = map(int, row[2:6])
            yield row[1], (tokens[a, b], tokens[c, d] + 1)

    clusters = {name: gold[span] for name, span in spans() if span in gold}
    return {row[2]: clusters[row[1]] for row in rows if row[0] == "COREF" and row[1] in clusters}
