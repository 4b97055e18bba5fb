"""Choosing the mentions to rewrite."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations import cores, phrases
from spacy_coref.annotations import words as english
from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.phrases import Kind
from spacy_coref.document import CorefError
from spacy_coref.rewriting import capitals, nouns, pronouns
from spacy_coref.rewriting.edits import Change, Resolution, apply_changes
from spacy_coref.rewriting.naming import Namer, Request
from spacy_coref.rewriting.surroundings import lowered, starts_sentence, words_after, words_before

_COPULAS = english.word_set("is was are were be been 's 're am 'm became become as called named")
_DEFINITE = english.DEMONSTRATIVES | english.POSSESSIVE_DETERMINERS | {"the"}


@dataclass(frozen=True)
class Options:
    """The arguments of `CorefView.resolve`."""

    descriptions: bool = False
    first_in_sentence: bool = False
    first_per_entity: bool = False
    min_probability: float = 0.0
    brackets: bool = False


def rewrite(text: Doc | Span, index: ClusterIndex, options: Options) -> Resolution:
    """Rewrite a Doc, or a part of it, by the clusters of the whole."""
    span = text[:]
    _check(span, options)
    source, offset = text.text, span.start_char
    changes: list[tuple[Change, int]] = []
    done = offset
    for found, cluster in _Rewriter(span, index, options).changes():
        # A verb outside the span belongs to another chunk.
        for change in found:
            if done <= change.start and change.end <= offset + len(source):
                changes.append((change, cluster))
                done = change.end
    return apply_changes(source, offset, changes)


def _check(span: Span, options: Options) -> None:
    if not 0 <= options.min_probability <= 1:
        raise CorefError(f"min_probability is {options.min_probability}. Give one from 0 to 1.")
    if not options.brackets and not phrases.is_english(span):
        raise CorefError(
            f"There are no rules for replacing pronouns in language {span.doc.lang_!r}, only in "
            "English ('en'). Pass brackets=True, or --brackets on the command line, to add names "
            "in brackets instead."
        )


class _Rewriter:
    def __init__(self, span: Span, index: ClusterIndex, options: Options) -> None:
        self._span = span
        self._index = index
        self._options = options
        self._namer = Namer(span.doc, index, options.min_probability)

    def changes(self) -> Iterator[tuple[list[Change], int]]:
        """The changes for each mention, with its cluster. An outer mention hides its inner ones."""
        options, done = self._options, 0
        limited = options.first_in_sentence or options.first_per_entity
        named: set[int] = set()  # the clusters that had a pronoun replaced in this sentence
        for token in self._span:
            if limited and starts_sentence(token):
                named.clear()
            for end, cluster, position in reversed(self._index.starting_at.get(token.i, ())):
                if token.i < done or end > self._span.end:
                    continue
                mention = token.doc[token.i : end]
                changes = []
                if not (named and options.first_in_sentence) and cluster not in named:
                    changes = self._pronoun(mention, cluster, position)
                    if changes and limited:
                        named.add(cluster)
                if not changes and options.descriptions:
                    changes = self._description(mention, cluster, position)
                if changes:
                    done = end
                    yield changes, cluster

    def _pronoun(self, mention: Span, cluster: int, position: int) -> list[Change]:
        if not phrases.is_english(mention):
            core = cores.core(mention)
            if not core or phrases.kind(core) is not Kind.PRONOUN or not _may_be_third(core[0]):
                return []
            name = self._namer.name(Request(cluster, position, core[0]))
            return _bracket(core, name.text) if name else []
        pronoun = pronouns.find_pronoun(mention)
        if pronoun is None:
            return []
        possessive = not self._options.brackets and pronouns.is_possessive(pronoun.token)
        request = Request(cluster, position, pronoun.token, pronoun.subject_form, possessive)
        name = self._namer.name(request)
        if name is None:
            return []
        if self._options.brackets:
            return _bracket([pronoun.token], name.text)
        if pronouns.must_stay(pronoun) or self._is_defined_as(pronoun, cluster, name.text):
            return []
        if pronoun.last.i >= self._span.end:  # the chunk ends inside a contraction
            pronoun = pronouns.Pronoun(pronoun.token, pronoun.token, pronoun.form)
        return pronouns.replace(pronoun, name, self._namer.setting.apostrophe)

    def _is_defined_as(self, pronoun: pronouns.Pronoun, cluster: int, name: str) -> bool:
        """ "It is a report" would become "The report is a report"."""
        after = words_after(pronoun.token, 2)
        if len(after) < 2 or lowered(after, 1)[0] not in _COPULAS:
            return False
        if after[1].text == name and not _owns(after[1]):
            return True
        for end, other, _ in self._index.starting_at.get(after[1].i, ()):
            core = cores.core(self._span.doc[after[1].i : end])
            if other == cluster and core and name.lower().endswith(core[-1].lower_):
                return True
        return False

    def _description(self, mention: Span, cluster: int, position: int) -> list[Change]:
        core = cores.core(mention)
        whole = cores.trim([word for word in mention if not word.is_space])
        # A description with a tail says more than a name does.
        if phrases.kind(core) is not Kind.DESCRIPTION or core != whole:
            return []
        in_english = phrases.is_english(mention)
        if in_english and core[0].lower_ not in _DEFINITE:
            return []
        plural = in_english and nouns.is_plural(core, called_they=False)
        form = "they" if plural else ""
        name = self._namer.name(Request(cluster, position, core[0], form, names_only=True))
        if name is None or name.text.lower() in mention.text.lower() or _describes(core, name.text):
            return []
        if self._options.brackets:
            return _bracket(core, name.text)
        if name.plural != plural:
            return []
        last, text = core[-1], name.text
        if last.i + 1 < self._span.end and _is_possessive_mark(last.nbor(), mention):
            last, text = last.nbor(), name.possessive(self._namer.setting.apostrophe)
        return [Change(core[0].idx, last.idx + len(last), capitals.match_case(text, core[0]))]


def _describes(core: list[Token], name: str) -> bool:
    """Whether it says what the entity is: "Ines is the owner", "Ines, the owner, left"."""
    before, after = lowered(words_before(core[0], 2), 2), lowered(words_after(core[-1], 2), 2)
    neighbours = {side[side[0] in _COPULAS | {",", "(", ":"}] for side in (before, after)}
    return before[0] in _COPULAS or bool(neighbours & set(name.lower().split()) - english.ARTICLES)


def _owns(name: Token) -> bool:
    return lowered(words_after(name, 1), 1)[0] in english.POSSESSIVE_MARKS


def _is_possessive_mark(token: Token, mention: Span) -> bool:
    if token.i < mention.end:
        return token.lower_ in english.POSSESSIVE_MARKS
    return token.text in ("'", "’") and mention.text.endswith("s") and bool(token.whitespace_)


def _may_be_third(pronoun: Token) -> bool:
    return not {"Person=1", "Person=2", "Reflex=Yes"} & set(pronoun.morph)


def _bracket(words: list[Token], name: str) -> list[Change]:
    kept = words[0].doc[words[0].i : words[-1].i + 1]
    return [Change(kept.start_char, kept.end_char, f"{kept.text} [{name}]")]
