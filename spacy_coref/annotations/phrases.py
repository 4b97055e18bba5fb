"""The shape of a mention: its core, its head and its kind.

Tags and parses are used where the Doc has them. Without them English goes by its function words,
and other languages by punctuation, capitals and spaCy's stop words.
"""

from enum import IntEnum

from spacy.tokens import Span, Token

from spacy_coref.annotations import words as english

_BREAKS = english.word_set(", ; : ( [ -- — – ， （ 、")
_QUOTES = english.word_set("\" ' “ ” ‘ ’ « »")
_CLAUSE_RELATIONS = english.word_set("relcl acl acl:relcl advcl advcl:relcl parataxis")


class Kind(IntEnum):
    """How much a mention says about its entity, from least to most."""

    PRONOUN = 0
    CLAUSE = 1  # or a verb that stands for one
    DESCRIPTION = 2
    NAME = 3


def is_english(text: Span | Token) -> bool:
    return text.doc.lang_ == "en"


def core(mention: Span) -> list[Token]:
    """The words of a mention without its appositions, clauses and possessive ending."""
    words = trim([token for token in mention if not token.is_space])
    for position in range(1, len(words)):
        if _ends_core(words, position):
            short = trim(words[:position])
            # "those who left" and "the one in red" say nothing without their tails.
            if not _is_pronoun(short) and short[-1].lower_ not in ("one", "ones"):
                return short
    return words


def trim(words: list[Token]) -> list[Token]:
    """The words without a possessive ending and without stray punctuation at either end."""
    while len(words) > 1:
        first, last = words[0], words[-1]
        quoted = any(word.text in _QUOTES for word in words[1:-1])
        if first.is_punct and first.text not in "#@" and not (first.text in _QUOTES and quoted):
            words = words[1:]
        elif last.text in _QUOTES and any(word.is_quote for word in words[:-1]):
            break
        elif last.lower_ in english.POSSESSIVE_MARKS or (last.is_punct and last.text not in "%)"):
            words = words[:-1]
        else:
            break
    return words


def head(words: list[Token]) -> Token | None:
    """The word of a core that names the entity. A coordination has none."""
    words = _before_of(words)
    if not words or is_coordination(words):
        return None
    return next((word for word in reversed(words) if not word.is_punct), words[-1])


def is_coordination(words: list[Token]) -> bool:
    return any(word.lower_ in ("and", "or") for word in _before_of(words)[1:-1])


def kind(words: list[Token]) -> Kind:
    """The kind of the mention whose core these words are."""
    if not words or _is_pronoun(words):
        return Kind.PRONOUN
    if _is_clause(words):
        return Kind.CLAUSE
    last = head(words) or words[-1]
    if last.pos_ == "PROPN" or last.tag_ in ("NNP", "NNPS"):
        return Kind.NAME
    if last.pos_ or last.tag_:
        return Kind.DESCRIPTION
    if last.like_num and len(words) > 1:  # "Apollo 11"
        last = words[-2]
    capital = not last.text.islower() and last.text != last.lower_
    return Kind.NAME if capital and words[0].lower_ not in ("a", "an") else Kind.DESCRIPTION


def _before_of(words: list[Token]) -> list[Token]:
    """The words up to the first preposition."""
    for position, word in enumerate(words[1:], 1):
        if _is_preposition(word) and not _is_hyphenated(word):
            return words[:position]
    return words


def _is_preposition(word: Token) -> bool:
    return word.text in english.PREPOSITIONS if is_english(word) else word.pos_ == "ADP"


def _is_hyphenated(word: Token) -> bool:
    neighbours = word.doc[max(word.i - 1, 0) : word.i + 2]
    return any(other.text == "-" and not other.whitespace_ for other in neighbours)


def _is_pronoun(words: list[Token]) -> bool:
    if not is_english(words[0]):
        word = words[0]
        return len(words) == 1 and (word.pos_ in ("PRON", "DET") if word.pos_ else word.is_stop)
    if len(words) == 1 and words[0].text in ("US", "IT", "WHO"):
        return False
    # "she herself", "all of them", "you two"
    fillers = ("of", "and", "or", "two", "three", "guys", "other", "own", ",")
    return words[0].lower_ in english.PRONOUNS and all(
        word.lower_ in english.PRONOUNS or word.lower_ in fillers for word in words
    )


def _is_clause(words: list[Token]) -> bool:
    first = words[0]
    if len(words) == 1 and first.pos_:
        return first.pos_ in ("VERB", "AUX")
    if not is_english(first):
        return False
    if len(words) == 1:
        before = first.nbor(-1).lower_ if first.i else ""
        return first.is_lower and (
            english.ends_in_ed(first.text)
            or first.text in english.PAST_TENSES | english.PARTICIPLES | english.AUXILIARIES
            or before in ("i", "he", "she", "we", "they", "n't", "n’t", "not")
            or (before in english.AUXILIARIES | {"to"} and not first.text.endswith("s"))
        )
    if first.lower_ in english.SUBJECT_PRONOUNS and not is_coordination(words):
        return first.text != "IT"
    return first.lower_ in ("to", "how", "whether", "if") or any(
        word.text in english.AUXILIARIES and before.lower_ not in english.DETERMINERS
        for before, word in zip(words, words[1:], strict=False)
        if word.text not in ("will", "can", "being", "might")
    )


def _ends_core(words: list[Token], position: int) -> bool:
    word, before = words[position], words[position - 1]
    if word.text in _BREAKS:
        return not _is_inside_phrase(words, position)
    if word.text == "-" and word.whitespace_ and before.whitespace_:
        return True
    if _starts_clause(word, words[0].i):
        return True
    if not is_english(word) or _is_hyphenated(word) or _expects_more(before):
        return False
    after = words[position + 1 : position + 3]
    if word.text in english.PREPOSITIONS:
        in_name = before.is_title and position > 1 and any(other.is_title for other in after)
        # Cut here, "a man living in Lyon" would be "the man living".
        needed = before.text.endswith("ing") and position > 2
        return bool(after) and word.text != "of" and not in_name and not needed
    if word.text in english.RELATIVES | english.REFLEXIVES or word.text == "such":
        return True
    # "the van she sold", "the van the boy sold"
    if word.text == "I":
        return bool(after)
    if word.text in english.SUBJECT_PRONOUNS | english.DETERMINERS:
        return not before.is_title and not before.text.endswith("ing")
    return bool(after) and _starts_participle(word, after[0])


def _expects_more(word: Token) -> bool:
    """Whether a phrase cannot end with this word."""
    return (
        word.lower_ in english.DETERMINERS - english.DEMONSTRATIVES
        or word.lower_ in english.PREPOSITIONS | english.CONJUNCTIONS | english.POSSESSIVE_MARKS
        or word.lower_ in ("all", "both", "half", "such", "quite", "only", "just", "even", ",")
    )


def _starts_participle(word: Token, after: Token) -> bool:
    """ "a report published in May", "a man holding a hat", but not "the old painted door"."""
    if word.text in ("named", "called"):
        return False
    takes_object = after.text in english.DETERMINERS
    if word.text.endswith("ing"):
        return takes_object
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
    if word.text == "–":
        return not word.whitespace_
    rest = words[position + 1 :]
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
    if any(other.text == "and" for other in _before_of(rest)) and not is_coordination(first_item):
        # "Ines, Omar and Ada" is a list, and "Ines, a poet and painter" is not.
        return before.is_title == start.is_title
    # "a tall, thin man"
    after_determiner = position > 1 and words[0].lower_ in english.DETERMINERS
    plain = start.is_lower and not start.is_stop and not start.text.endswith(("ing", "ly"))
    adjectives = after_determiner and before.is_lower and plain and len(rest) > 1
    return not before.pos_ and adjectives and not rest[1].is_stop
