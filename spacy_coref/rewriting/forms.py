"""The ways in which a text calls an entity, from the one that a person would repeat."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from spacy.tokens import Span, Token

from spacy_coref.annotations.main_mention import mention_kind
from spacy_coref.lang import Language
from spacy_coref.text.edges import unglue
from spacy_coref.text.phrases import Kind
from spacy_coref.text.sentences import in_heading, in_title_case, may_take_capital
from spacy_coref.text.spelling import Spelling

# A longer phrase would bury the sentence that it is put in.
MAX_WORDS = 12
_MAX_FORMS = 8


class Form(NamedTuple):
    """The mentions that have the same words, apart from articles, titles and capitals."""

    kind: Kind
    model: int  # the position in the cluster of the one to copy
    uses: list[int]  # the positions of them all


def find_forms(
    mentions: Sequence[Span], language: Language, spelling: Spelling, *, is_person: bool
) -> list[Form]:
    """Names, from the most used, and then descriptions, from the first."""
    grammar, lexicon = language.grammar, language.lexicon
    articles = lexicon.definite_articles | lexicon.indefinite_articles
    cores, groups = {}, defaultdict(list)
    for position, mention in enumerate(mentions):
        core = language.phrases.core(mention)
        if mention_kind(core, language.phrases) < Kind.DESCRIPTION:
            continue
        cores[position] = core = grammar.name_in(mention, is_person=is_person)
        # Where words are not spaced, a token is often one character of a word.
        limit = MAX_WORDS * (1 if any(word.whitespace_ for word in core[:-1]) else 2)
        if len(core) <= limit and grammar.can_name(core, spelling, is_person=is_person):
            bare = core[len(core) > 1 and core[0].lower_ in articles :]
            groups[tuple(unglue(word.lower_) for word in bare)].append(position)

    genitives = _merge_genitives(groups, lexicon.genitive_endings)

    def oddness(position: int) -> tuple[bool, ...]:
        first = cores[position][0]
        is_shouted = all(word.is_upper for word in cores[position] if word.is_alpha)
        is_definite = first.lower_ in lexicon.definite_articles
        is_genitive = position in genitives
        return is_genitive, in_heading(first), is_shouted, not is_definite, may_take_capital(first)

    # "the Bank" only describes what is also called "Kestrel Bank".
    heads = {words[-1] for words in groups if len(words) > 1}
    displayed = {
        words for words, uses in groups.items() if all(in_title_case(cores[use][0]) for use in uses)
    }
    running_heads = {words[-1] for words in groups.keys() - displayed}
    ranked: list[tuple[int, tuple[int, ...], int, Form]] = []
    for words, uses in groups.items():
        # The "Third Party" of a heading "Third Party Access" only looks like a name.
        is_common = words[-1] in spelling.lower_case or words[-1] in running_heads
        if words in displayed and is_common and not is_person:
            continue
        core = cores[model := min(uses, key=oddness)]
        kind = mention_kind(core, language.phrases)
        is_shortened = len(words) == 1 < len(core) and words[0] in heads
        if is_shortened or grammar.is_role(core, spelling):
            kind = Kind.DESCRIPTION
        # After her name, "a native of Lyon" only says what somebody is.
        is_indefinite = all(cores[use][0].lower_ in lexicon.indefinite_articles for use in uses)
        if is_person and is_indefinite and any(form.kind is Kind.NAME for *_, form in ranked):
            continue
        if kind is Kind.NAME:
            is_shared = is_person and _is_shared(core, groups, spelling)
            rank = (is_shared, -len(uses), len(words))
        else:
            rank = (in_heading(core[0]), language.phrases.is_dependent(core), is_shortened)
        ranked.append((-kind, rank, uses[0], Form(kind, model, uses)))
    return [form for *_, form in sorted(ranked)[:_MAX_FORMS]]


def _merge_genitives(groups: dict[tuple[str, ...], list[int]], endings: Sequence[str]) -> set[int]:
    """Count German "Roths" as a use of "Roth" or "Eva Roth", and return where such uses are."""
    moved: set[int] = set()
    for words, ending in product(sorted(groups, key=len), endings):
        for start in range(len(words)):
            genitive = (*words[start:-1], words[-1] + ending)
            if words in groups and (uses := groups.pop(genitive, None)):
                groups[words] = sorted(groups[words] + uses)
                moved.update(uses)
    return moved


def _is_shared(
    core: list[Token], own: dict[tuple[str, ...], list[int]], spelling: Spelling
) -> bool:
    """Whether it is a bare surname, and the text also has somebody else of that name."""
    own_words = {word for words in own for word in words}
    return len(core) == 1 and bool(spelling.given_names.get(core[0].text, set()) - own_words)
