"""Choosing the mentions to rewrite."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.prose_clusters import recall_prose_index
from spacy_coref.document import CorefError
from spacy_coref.lang import get_language
from spacy_coref.lang.grammar import Change, Pronoun, Slot, Wording
from spacy_coref.rewriting.edits import Proposal, Resolution, apply_changes
from spacy_coref.rewriting.markup import carry_over
from spacy_coref.rewriting.naming import Namer, Naming, Request
from spacy_coref.rewriting.options import Options
from spacy_coref.rewriting.probability import in_hesitant_speech
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.phrases import POSSESSIVE_MARKS, Kind, trim
from spacy_coref.text.sentences import starts_sentence, words_around

_QUOTES = frozenset("\"'“”‘«»")
_SENTENCE_TOKENS = 60


def rewrite(text: Doc | Span, index: ClusterIndex, options: Options) -> Resolution:
    """Rewrite a Doc, or a part of it, by the clusters of the whole."""
    span = text[:]
    _check(span, options)
    if view := recall_prose_index(span.doc, index):
        in_prose = _Rewriter(view.prose.span(span), view.index, options).proposals()
        proposals = carry_over(span.doc, view, in_prose)
    else:
        proposals = _Rewriter(span, index, options).proposals()
    return apply_changes(text.text, span.start_char, proposals)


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
        self._namer = Namer(span.doc, index, options)

    def proposals(self) -> Iterator[Proposal]:
        """One for each mention that is to change. An outer mention hides its inner ones."""
        options, done = self._options, 0
        if self._namer.once("is_foreign", lambda: self._grammar.is_foreign(list(self._span.doc))):
            warnings.warn(
                f"The text is not in the pipeline's language, {self._span.doc.lang_!r}, "
                "so nothing was replaced. Use a pipeline for its own language (--lang on the "
                "command line), with brackets=True (--brackets).",
                stacklevel=5,
            )
            return
        limited = options.first_in_sentence or options.first_per_entity
        named: set[int | str] = set()  # who had a pronoun replaced in this sentence
        for token in self._span:
            if limited and starts_sentence(token):
                named.clear()
            pronoun = options.speakers and token.i >= done and self._grammar.find_participant(token)
            if pronoun and not (named and options.first_in_sentence):
                is_new = pronoun.subject_form not in named
                if is_new and (proposal := self._participant(pronoun)):
                    named |= {pronoun.subject_form} if limited else set()
                    done = token.i + 1
                    yield proposal
            for end, cluster, position in reversed(self._index.starting_at.get(token.i, ())):
                if token.i < done or end > self._span.end:
                    continue
                mention = token.doc[token.i : end]
                proposal = None
                if not (named and options.first_in_sentence) and cluster not in named:
                    proposal = self._pronoun(mention, cluster, position)
                    if proposal and limited:
                        named.add(cluster)
                if not proposal and options.descriptions:
                    proposal = self._description(mention, cluster, position)
                if proposal:
                    done = end
                    yield proposal
            # A defined term needs no cluster.
            term = options.descriptions and token.i >= done and self._namer.term_at(token)
            if term and term.end <= self._span.end and (proposal := self._description(term)):
                done = term.end
                yield proposal

    def _propose(
        self, changes: list[Change], cluster: int | None, naming: Naming
    ) -> Proposal | None:
        probability = round(naming.probability, 4)
        if not changes or probability < self._options.min_probability:
            return None
        return Proposal(changes, cluster, probability, naming.sources)

    def _pronoun(self, mention: Span, cluster: int, position: int) -> Proposal | None:
        pronoun = self._grammar.find_pronoun(mention)
        if pronoun is None or self._is_doubtful(pronoun):
            return None
        possessive = not self._options.brackets and self._grammar.is_possessive(pronoun.token)
        if not self._options.brackets and self._is_bound(pronoun, cluster, position):
            return None
        # "The old van it died" and "I told Omar he was late" would say the name twice running.
        follows_name = (
            position and self._index.clusters[cluster].spans[position - 1][1] == mention.start
        )
        if follows_name and not (possessive or self._options.brackets):
            return None
        slot = Slot(pronoun.token, pronoun.subject_form, possessive)
        if not (naming := self._namer.name(Request(cluster, position, slot))):
            return None
        if self._grammar.is_hesitant(pronoun.token):
            naming = replace(naming, probability=in_hesitant_speech(naming.probability))
        return self._propose(self._put(pronoun, cluster, naming.wording), cluster, naming)

    def _is_bound(self, pronoun: Pronoun, cluster: int, position: int) -> bool:
        """By the entity's last description, if its sentence has mentioned the entity before."""
        doc, here, spans = self._span.doc, pronoun.token.i, self._index.clusters[cluster].spans
        for start, end in (spans[earlier] for earlier in reversed(range(position))):
            if here - end > _SENTENCE_TOKENS:
                break
            core = self._phrases.core(doc[start:end])
            if self._phrases.kind(core) is not Kind.PRONOUN:
                is_bound = self._grammar.is_bound(pronoun, core)
                return is_bound and not any(
                    map(starts_sentence, doc[spans[position - 1][1] : here + 1])
                )
        return False

    def _participant(self, pronoun: Pronoun) -> Proposal | None:
        naming, token = self._namer.participant(pronoun), pronoun.token
        if not naming or self._is_doubtful(pronoun):
            return None
        changes = self._grammar.replace_participant(pronoun, naming.wording, self._namer.spelling)
        if changes and self._options.brackets:
            changes = _bracket(token, token, naming.wording.text)
        # Half of "Do you" must not be changed without the other.
        if any(c.start < self._span.start_char or c.end > self._span.end_char for c in changes):
            return None
        mentions = self._index.starting_at.get(token.i, ())
        cluster = next((number for end, number, _ in mentions if end == token.i + 1), None)
        return self._propose(changes, cluster, naming)

    def _is_doubtful(self, pronoun: Pronoun) -> bool:
        """Whether it may be no pronoun of this language at all."""
        grammar = self._grammar
        return grammar.is_lookalike(pronoun) or grammar.is_foreign(words_around(pronoun.token))

    def _put(self, pronoun: Pronoun, cluster: int, name: Wording) -> list[Change]:
        if self._options.brackets:
            last = pronoun.token if pronoun.contraction else pronoun.last
            return _bracket(pronoun.token, last, name.text)
        if self._grammar.must_stay(pronoun) or self._is_defined_as(pronoun, cluster, name.text):
            return []
        if pronoun.last.i >= self._span.end:  # the chunk ends inside a contraction
            pronoun = replace(pronoun, last=pronoun.token, contraction="")
        return self._grammar.replace_pronoun(pronoun, name, self._namer.spelling)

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

    def _description(
        self, mention: Span, cluster: int | None = None, position: int = 0
    ) -> Proposal | None:
        grammar, spelling = self._grammar, self._namer.spelling
        core = self._phrases.core(mention)
        # A description with a tail says more than a name does.
        if not core or core != trim([word for word in mention if not word.is_space]):
            return None
        if self._phrases.kind(core) is not Kind.DESCRIPTION and not grammar.is_role(core, spelling):
            return None
        if not (slot := grammar.description_slot(core, spelling)):
            return None
        naming = None if slot.pronoun else self._namer.defined(core, slot)
        if not naming and cluster is not None:
            naming = self._namer.name(Request(cluster, position, slot, names_only=True))
        if not naming:
            return None
        name = naming.wording
        if name.text.lower() in mention.text.lower() or self._defines(core, name.text):
            return None
        if self._options.brackets:
            changes = _bracket(core[0], core[-1], name.text)
        else:
            changes = grammar.replace_description(mention, name, spelling, end=self._span.end)
        return self._propose(changes, cluster, naming)

    def _defines(self, core: list[Token], name: str) -> bool:
        """Whether it says what the entity is: "Ines is the owner", "Ines, the owner, left"."""
        lexicon = self._phrases.lexicon
        before, after = lowered(words_before(core[0], 2), 2), lowered(words_after(core[-1], 2), 2)
        # A word in quotation marks is being defined, or talked about.
        if any(word.is_quote for word in core) or (before[0] in _QUOTES and after[0] in _QUOTES):
            return True
        links = lexicon.copulas | {",", "(", ":"}
        neighbours = {side[side[0] in links] for side in (before, after)}
        neighbours -= lexicon.definite_articles | lexicon.indefinite_articles
        return before[0] in lexicon.copulas or not neighbours.isdisjoint(name.lower().split())


def _bracket(first: Token, last: Token, name: str) -> list[Change]:
    kept = first.doc[first.i : last.i + 1]
    # French "l'a vendu" has no space after its pronoun.
    space = " " * (last.text[-1] in "'’" and not last.whitespace_)
    return [Change(kept.start_char, kept.end_char, f"{kept.text} [{name}]{space}")]
