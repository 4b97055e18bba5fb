"""Choosing the mentions to rewrite."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.document import CorefError
from spacy_coref.lang import get_language
from spacy_coref.lang.grammar import Change, Pronoun, Slot
from spacy_coref.rewriting.edits import Resolution, apply_changes
from spacy_coref.rewriting.naming import Namer, Request
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.phrases import POSSESSIVE_MARKS, Kind, trim
from spacy_coref.text.sentences import starts_sentence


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
    if not options.brackets and not get_language(span.doc.lang_).grammar.can_replace:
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
        language = get_language(span.doc.lang_)
        self._phrases, self._grammar = language.phrases, language.grammar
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
        grammar = self._grammar
        pronoun = grammar.find_pronoun(mention)
        if pronoun is None:
            return []
        possessive = not self._options.brackets and grammar.is_possessive(pronoun.token)
        slot = Slot(pronoun.token, pronoun.subject_form, possessive)
        name = self._namer.name(Request(cluster, position, slot))
        if name is None:
            return []
        if self._options.brackets:
            last = pronoun.token if pronoun.contraction else pronoun.last
            return _bracket(pronoun.token, last, name.text)
        if grammar.must_stay(pronoun) or self._is_defined_as(pronoun, cluster, name.text):
            return []
        if pronoun.last.i >= self._span.end:  # the chunk ends inside a contraction
            pronoun = replace(pronoun, last=pronoun.token, contraction="")
        return grammar.replace_pronoun(pronoun, name, self._namer.spelling)

    def _is_defined_as(self, pronoun: Pronoun, cluster: int, name: str) -> bool:
        """ "It is a report" would become "The report is a report"."""
        after = words_after(pronoun.token, 3)
        verb, following = lowered(after, 3)[::2]
        if len(after) < 2 or verb not in self._phrases.lexicon.copulas:
            return False
        if after[1].text == name and following not in POSSESSIVE_MARKS:
            return True
        for end, other, _ in self._index.starting_at.get(after[1].i, ()):
            core = self._phrases.core(self._span.doc[after[1].i : end])
            if other == cluster and core and name.lower().endswith(core[-1].lower_):
                return True
        return False

    def _description(self, mention: Span, cluster: int, position: int) -> list[Change]:
        core = self._phrases.core(mention)
        whole = trim([word for word in mention if not word.is_space])
        # A description with a tail says more than a name does.
        if self._phrases.kind(core) is not Kind.DESCRIPTION or core != whole:
            return []
        slot = self._grammar.description_slot(core)
        name = slot and self._namer.name(Request(cluster, position, slot, names_only=True))
        if not name or name.text.lower() in mention.text.lower() or self._defines(core, name.text):
            return []
        if self._options.brackets:
            return _bracket(core[0], core[-1], name.text)
        spelling = self._namer.spelling
        return self._grammar.replace_description(mention, name, spelling, end=self._span.end)

    def _defines(self, core: list[Token], name: str) -> bool:
        """Whether it says what the entity is: "Ines is the owner", "Ines, the owner, left"."""
        lexicon = self._phrases.lexicon
        before, after = lowered(words_before(core[0], 2), 2), lowered(words_after(core[-1], 2), 2)
        links = lexicon.copulas | {",", "(", ":"}
        neighbours = {side[side[0] in links] for side in (before, after)}
        neighbours -= lexicon.definite_articles | lexicon.indefinite_articles
        return before[0] in lexicon.copulas or not neighbours.isdisjoint(name.lower().split())


def _bracket(first: Token, last: Token, name: str) -> list[Change]:
    kept = first.doc[first.i : last.i + 1]
    return [Change(kept.start_char, kept.end_char, f"{kept.text} [{name}]")]
