"""What to call the entity of a mention."""

from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations import cores, phrases
from spacy_coref.annotations import words as english
from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.main_mention import rank_mentions
from spacy_coref.annotations.phrases import Kind
from spacy_coref.rewriting import articles, capitals, nouns, pronouns
from spacy_coref.rewriting.nouns import Name
from spacy_coref.rewriting.surroundings import (
    Setting,
    lowered,
    may_take_capital,
    read_setting,
    words_after,
)

# A longer phrase would bury the sentence that it is put in.
MAX_WORDS = 12
_MAX_CANDIDATES = 6
# "Omar's sister's van" goes through three entities.
_MAX_DEPTH = 3


@dataclass(frozen=True)
class Request:
    """A mention that is to be named."""

    cluster: int
    position: int  # in its cluster
    place: Token  # where the name will stand
    pronoun: str = ""  # he, she, it or they, if the mention is a form of one
    possessive: bool = False
    names_only: bool = False
    # The clusters whose names are waiting for this one.
    within: tuple[int, ...] = ()


class Namer:
    """Names entities by their best mention that fits the place."""

    def __init__(self, doc: Doc, index: ClusterIndex, min_probability: float) -> None:
        self._doc = doc
        self._index = index
        self._min_probability = min_probability

    @property
    def setting(self) -> Setting:
        if Setting not in self._index.memo:
            self._index.memo[Setting] = read_setting(self._doc)
        return self._index.memo[Setting]

    def name(self, request: Request) -> Name | None:
        if request.cluster in request.within or len(request.within) >= _MAX_DEPTH:
            return None
        candidates = self._candidates(request.cluster, request.position)
        has_name = bool(candidates) and candidates[0][0] is Kind.NAME
        if not has_name and (name := self._from_parts(request)):
            return name
        for kind, start, end in candidates:
            if request.names_only and kind is not Kind.NAME:
                break
            if name := self._from_mention(self._doc[start:end], request):
                return name
        return None

    def _candidates(self, cluster: int, position: int) -> list[tuple[Kind, int, int]]:
        """The best mentions among those that strong enough links join to this one."""
        key = ("candidates", cluster, self._min_probability)
        if key not in self._index.memo:
            roots = self._roots(cluster)
            groups: dict[int, list[Span]] = {}
            for root, (start, end) in zip(roots, self._index.clusters[cluster].spans, strict=True):
                groups.setdefault(root, []).append(self._doc[start:end])
            best = {root: _best_mentions(group) for root, group in groups.items()}
            self._index.memo[key] = [best[root] for root in roots]
        return self._index.memo[key][position]

    def _root(self, request: Request) -> int:
        key = ("roots", request.cluster, self._min_probability)
        if key not in self._index.memo:
            self._index.memo[key] = self._roots(request.cluster)
        return self._index.memo[key][request.position]

    def _roots(self, cluster: int) -> list[int]:
        """For each mention, the first that it is still joined to when weak links are cut."""
        stored = self._index.clusters[cluster]
        roots = [0] * len(stored.spans)
        for position, link in enumerate(stored.links):
            if link:
                weak = link.probability < self._min_probability
                roots[position] = position if weak else roots[link.antecedent]
        return roots

    def _from_parts(self, request: Request) -> Name | None:
        group = self._index.clusters[request.cluster]
        if len(parts := group.parts) < 2 or request.pronoun in ("he", "she"):
            return None
        if group.parts_probability < self._min_probability or self._root(request):
            return None
        within = (*request.within, request.cluster)
        names = []
        for part in sorted(parts, key=lambda part: self._index.clusters[part].spans[0]):
            name = self.name(
                Request(part, 0, request.place, names_only=request.names_only, within=within)
            )
            if name is None:
                return None
            names.append(name)
        *others, last = (name.text for name in names)
        if request.pronoun == "it" or len({*others, last}) < len(names):
            return None
        joint = " and " if phrases.is_english(request.place) else ", "
        return Name(", ".join(others) + joint + last, plural=True, ending=names[-1].ending)

    def _from_mention(self, mention: Span, request: Request) -> Name | None:
        core = cores.core(mention)
        if core[0].i <= request.place.i <= core[-1].i:
            return None
        if not phrases.is_english(mention):
            # Without tags, a lone word in lower case may be a pronoun that no list has.
            unsure = len(core) == 1 and core[0].is_lower and not core[0].pos_
            return None if unsure else Name(_join(core, [word.text for word in core]))
        plural = nouns.is_plural(core, called_they=request.pronoun == "they")
        if request.pronoun in ("it", "they") and _ends_in_own_possessive(mention, core):
            core = [*core, mention[-1]]
        several_people = phrases.is_coordination(core) and phrases.kind(core) is Kind.NAME
        if request.pronoun in ("he", "she") and (plural or several_people):
            return None
        if request.pronoun == "it" and plural:
            return None
        if request.possessive:
            core = nouns.shorten_owner(core)
            if not nouns.can_own(core):
                return None
        # A comma inside the closing quote has cut it off, or an apostrophe would follow it.
        quotes = [word for word in core if word.text in ('"', "“", "”")]
        if len(core) > len(quotes) > 0 and (len(quotes) == 1 or request.possessive):
            core = [word for word in core if word not in quotes]
        words = [self._inner_word(word, request) for word in core]
        if None in words:
            return None
        text = _join(core, [word for word in words if word])
        as_written = words[0] == core[0].text
        if as_written and capitals.has_positional_capital(
            core, self.setting, pronoun=request.pronoun
        ):
            text = text[0].lower() + text[1:]
        if as_written and articles.lacks_article(core, mention, text):
            text = f"the {text}"
        text = articles.make_definite(text)
        return Name(text, plural, nouns.possessive_ending(core, text, plural=plural))

    def _inner_word(self, word: Token, request: Request) -> str | None:
        """A word of a name. A pronoun is itself named, and None says that it had to be."""
        pronoun = pronouns.find_pronoun(self._doc[word.i : word.i + 1])
        # One speaker's "my aunt" is not another's.
        foreign = (
            word.lower_ in english.FIRST_AND_SECOND_PERSON - english.POSSESSIVE_MARKS
            and word.text != "US"
            and self.setting.voices[word.i] != self.setting.voices[request.place.i]
            and (word.is_lower or word.i == 0 or may_take_capital(word))
        )
        if not (pronoun or foreign):
            return word.text
        within = (*request.within, request.cluster)
        for end, cluster, position in self._index.starting_at.get(word.i, ()):
            if end != word.i + 1:
                continue
            form = pronoun.subject_form if pronoun else ""
            possessive = pronouns.is_possessive(word)
            inner = Request(cluster, position, request.place, form, possessive, within=within)
            if name := self.name(inner):
                return name.possessive(self.setting.apostrophe) if possessive else name.text
            # "his sister" and "her brother" each explain the other.
            if cluster in within or self._candidates(cluster, position):
                return None
        return None if foreign else word.text


def _best_mentions(mentions: list[Span]) -> list[tuple[Kind, int, int]]:
    best: dict[str, tuple[Kind, int, int]] = {}
    ranked = [mention for mention in rank_mentions(mentions) if len(mention)]
    if phrases.is_english(mentions[0]):
        ranked = list(articles.with_fuller_forms(ranked))
    for mention in ranked:
        core = cores.core(mention)
        kind = phrases.kind(core)
        if kind < Kind.DESCRIPTION or len(best) == _MAX_CANDIDATES:
            break
        # Where words are not spaced, a token is often one character of a word.
        limit = MAX_WORDS * (1 if any(word.whitespace_ for word in core[:-1]) else 2)
        if len(core) <= limit and (not phrases.is_english(mention) or nouns.can_name(core)):
            best.setdefault(mention.text, (kind, mention.start, mention.end))
    return list(best.values())


def _ends_in_own_possessive(mention: Span, core: list[Token]) -> bool:
    """ "Lloyd's" is the whole name when nothing that it could own comes next."""
    last = mention[-1]
    is_name = core[-1].text[0].isupper()
    if last.lower_ not in ("'s", "’s") or last.i != core[-1].i + 1 or not is_name:
        return False
    (after,) = lowered(words_after(last, 1), 1)
    return after in english.AUXILIARIES | english.PREPOSITIONS | {"which", ".", ",", ""}


def _join(core: list[Token], words: list[str]) -> str:
    """The words spaced as in the text, but with no line breaks."""
    gaps = [
        " " * any(token.whitespace_ or token.is_space for token in one.doc[one.i : other.i])
        for one, other in pairwise(core)
    ]
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
