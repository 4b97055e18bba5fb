"""The names that a contract's defined terms stand for. A definition is surer than any model."""

from collections import defaultdict
from collections.abc import Container
from itertools import takewhile

from spacy.tokens import Doc, Span, Token

from spacy_coref.text.definitions import find_terms
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.neighbours import is_hyphenated, words_after, words_before

_REACH = 20


def find_definitions(doc: Doc, lexicon: Lexicon) -> dict[str, tuple[int, int]]:
    """For each term that is defined once, and as a name: the bounds of the name."""
    names = defaultdict(list)
    for bracket, term in find_terms(doc):
        names[term.text].append(_name_before(doc[bracket], lexicon))
    return {
        term: (name.start, name.end)
        for term, (name, *others) in names.items()
        if name and not others
    }


def term_at(token: Token, terms: Container[str], lexicon: Lexicon) -> Span | None:
    """The use of a term that starts here, with its article. "the Company car" is none."""
    doc, start = token.doc, token.i + (token.lower_ in lexicon.definite_articles)
    end = start + len(list(takewhile(lambda word: word.is_title, doc[start : start + _REACH])))
    if doc[start:end].text not in terms:
        return None
    before, after = words_before(token, 1), words_after(doc[end - 1], 1)
    is_inside = any(word.lower_ in lexicon.determiners or word.is_title for word in before)
    goes_on = any(
        word.is_alpha and not (word.is_stop or word.text in lexicon.auxiliaries) for word in after
    )
    use = doc[token.i : end]
    return None if is_inside or goes_on or any(map(is_hyphenated, use)) else use


def _name_before(bracket: Token, lexicon: Lexicon) -> Span | None:
    words = words_before(bracket, _REACH)  # from the last
    # 'Norvel Inc., a Delaware corporation (the "Company")'
    for place in range(1, len(words) - 1):
        if words[place].is_punct:
            if words[place].text == "," and words[place - 1].text in lexicon.indefinite_articles:
                words = words[place + 1 :]
            break
    size = next((n for n in range(len(words)) if not _is_in_name(words, n)), len(words))
    while size and words[size - 1].is_stop:
        size -= 1
    if not size:
        return None
    # In 'the house in Lyon (the "Premises")', the name is only the end of what is defined.
    before = [word.lower_ for word in words[size : size + 2]]
    opens = not before or before[0] in lexicon.before_parties | {".", ":", ";", ")"}
    is_next_party = before[:1] == ["and"] and before[1:] in ([")"], [","])
    is_object = size < len(words) and words[size].is_lower and not words[size].is_stop
    is_object = is_object and before[0].endswith(("s", "ed"))
    name = bracket.doc[words[size - 1].i : words[0].i + 1]
    return name if (opens or is_next_party or is_object) and "\n\n" not in name.text else None


def _is_in_name(words: list[Token], place: int) -> bool:
    word = words[place]
    is_before_suffix = word.text == "," and place == 1 and words[0].text[-1] in ".CP"
    return word.text[0].isupper() or word.text == "&" or is_before_suffix
