"""The core of a mention: "Norvel" in "Norvel, a unit of Kestrel,".

A parse is used where the Doc has one. Otherwise punctuation and English function words decide.
"""

from spacy.tokens import Span, Token

from spacy_coref.annotations import words as english
from spacy_coref.annotations.phrases import (
    before_preposition,
    is_coordination,
    is_english,
    is_hyphenated,
    is_pronoun,
)

_BREAKS = english.word_set(", ; : ( [ -- — – ， （ 、")
_QUOTES = english.word_set("\" ' “ ” ‘ ’ « »")
_CLAUSE_RELATIONS = english.word_set("relcl acl acl:relcl advcl advcl:relcl parataxis")
_POSTURES = english.word_set(
    "coming going living lying running sitting standing walking wearing working"
)


def core(mention: Span) -> list[Token]:
    """The words of a mention without its appositions, clauses and possessive ending."""
    words = trim([token for token in mention if not token.is_space])
    needs_tail = False
    for position in range(1, len(words)):
        if (not needs_tail or words[position].text in _BREAKS) and _ends_core(words, position):
            short = trim(words[:position])
            # "those who left" and "the one in red" say nothing without their tails.
            needs_tail = is_pronoun(short) or short[-1].lower_ in ("one", "ones")
            if not needs_tail:
                return short
    return words


def core_text(mention: Span) -> str:
    """The core, on one line."""
    words = core(mention) or list(mention)
    return " ".join(mention.doc[words[0].i : words[-1].i + 1].text.split())


def trim(words: list[Token]) -> list[Token]:
    """The words without a possessive ending and without stray punctuation at either end."""
    while len(words) > 1:
        first, last = words[0], words[-1]
        quoted = any(word.text in _QUOTES for word in words[1:-1])
        if first.is_punct and first.text not in "#@" and not (first.text in _QUOTES and quoted):
            words = words[1:]
        elif last.text in _QUOTES and any(word.is_quote for word in words[:-1]):
            break
        elif last.lower_ in english.POSSESSIVE_MARKS or (last.is_punct and last.text not in "%)#"):
            words = words[:-1]
        else:
            break
    return words


def _ends_core(words: list[Token], position: int) -> bool:
    word, before = words[position], words[position - 1]
    if word.text in _BREAKS or (word.text == "-" and word.whitespace_ and before.whitespace_):
        return not _is_inside_phrase(words, position)
    if _starts_clause(word, words[0].i):
        return True
    if not is_english(word) or is_hyphenated(word) or _expects_more(before):
        return False
    after = words[position + 1 : position + 3]
    if word.text in english.PREPOSITIONS:
        in_name = before.is_title and position > 1 and any(other.is_title for other in after)
        # Cut here, "a man fishing in Lyon" would be "a man fishing".
        needed = before.text.endswith("ing") and position > 2
        return bool(after) and word.text != "of" and not in_name and not needed
    if word.text in ("only", "just", "even") and after and after[0].text in english.PREPOSITIONS:
        return True
    if word.text in english.RELATIVES | english.REFLEXIVES or word.text == "such":
        return True
    # "the van she sold", "the van the boy sold"
    if word.text == "I":
        return bool(after)
    if word.text in english.SUBJECT_PRONOUNS | english.DETERMINERS:
        return not before.is_title and not before.text.endswith("ing")
    if after and word.text.endswith("ly") and not before.is_stop:  # "a law formally ending it"
        return position > 1 and len(after) > 1 and _starts_participle(after[0], before, after[1])
    return bool(after) and _starts_participle(word, before, after[0])


def _expects_more(word: Token) -> bool:
    """Whether a phrase cannot end with this word."""
    return (
        word.lower_ in english.DETERMINERS - english.DEMONSTRATIVES
        or word.lower_ in english.PREPOSITIONS | english.CONJUNCTIONS | english.POSSESSIVE_MARKS
        or word.lower_ in ("all", "both", "half", "such", "quite", "only", "just", "even", ",")
    )


def _starts_participle(word: Token, before: Token, after: Token) -> bool:
    """ "a report published in May", "a man holding a hat", but not "the old painted door"."""
    if word.text in ("named", "called"):
        return False
    takes_object = after.text in english.DETERMINERS
    if word.text.endswith("ing"):
        after_plural = (
            before.is_lower and before.text.endswith("s") and before.text[-2:] not in ("ss", "us")
        )
        posture = word.text in _POSTURES and after.text in english.PREPOSITIONS
        return (
            takes_object
            or posture
            or (after_plural and after.text != "of" and not word.text.endswith("thing"))
        )
    participle = english.ends_in_ed(word.text) or word.text in english.PARTICIPLES
    return participle and (takes_object or after.text in english.PREPOSITIONS - {"of"})


def _starts_clause(word: Token, start: int) -> bool:
    """Whether the parse hangs a clause that starts here on an earlier word of the mention."""
    node = word
    while node.dep_ and node.left_edge == word and node.head != node:
        if node.dep_ in _CLAUSE_RELATIONS and start <= node.head.i < word.i:
            return word.text not in ("named", "called")
        node = node.head
    return False


def _is_inside_phrase(words: list[Token], position: int) -> bool:
    """Whether a mark parts list items or adjectives, and so does not start an apposition."""
    word, before = words[position], words[position - 1]
    if word.text == "、":
        return True
    rest = words[position + 1 :]
    if word.text in ("–", "-"):  # "the Lyon – Turin Railway"
        return not word.whitespace_ or all(other.is_title for other in [before, *rest])
    if word.text != "," or not rest:
        return False
    if before.pos_ == "ADJ" or rest[0].text in ("Inc.", "Ltd.", "Jr."):
        return True
    if not is_english(word):
        return False
    start = next((other for other in rest if not other.is_punct), rest[0])
    if start.lower_ in english.RELATIVES | english.PREPOSITIONS | english.AUXILIARIES:
        return False
    first_item = words[:position]
    if any(other.text == "and" for other in before_preposition(rest)) and not is_coordination(
        first_item
    ):
        # "Ines, Omar and Ada" is a list, and "Ines, a poet and painter" is not.
        return before.is_title == start.is_title
    # "a tall, thin man"
    after_determiner = position > 1 and words[0].lower_ in english.DETERMINERS
    plain = start.is_lower and not start.is_stop and not start.text.endswith(("ing", "ly"))
    adjectives = after_determiner and before.is_lower and plain and len(rest) > 1
    return not before.pos_ and adjectives and not rest[1].is_stop
