"""What the text around a word shows: where sentences start, who speaks, and how it is spelt."""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from spacy_coref.annotations.context import get_speakers

_SENTENCE_ENDS = frozenset(".!?…。！？")
_QUOTES = {"“": "”", "‘": "’", '"': '"'}
# How far to look past whitespace and punctuation.
_REACH = 12


@dataclass(frozen=True)
class Setting:
    """Facts about a whole Doc."""

    # For each token, its speaker and its quotation. "My" means one person where these are equal.
    voices: list[tuple[str, int]]
    lower_case: frozenset[str]  # words seen in lower case
    names: frozenset[str]  # words seen with a capital inside a sentence
    apostrophe: str


def read_setting(doc: Doc) -> Setting:
    speakers = get_speakers(doc) or [""] * len(doc)
    voices, lower_case, names = [], set(), set()
    voice, curly, in_sentence = ("", 0), 0, False
    for token, speaker in zip(doc, speakers, strict=True):
        text, quotation = token.text, voice[1]
        if text in _QUOTES and not quotation:
            quotation = token.i + 1
        elif quotation and (text == _QUOTES[doc[quotation - 1].text] or is_paragraph_break(token)):
            quotation = 0
        voice = (speaker, quotation)
        voices.append(voice)
        if text.islower():
            lower_case.add(text)
        elif in_sentence and not token.is_sent_start:
            names.add(text)
        in_sentence = text.islower() or text == ","
        curly += ("’" in text) - ("'" in text)
    return Setting(voices, frozenset(lower_case), frozenset(names), "’" if curly > 0 else "'")


def is_paragraph_break(token: Token) -> bool:
    return token.is_space and token.text.count("\n") > 1


def words_after(token: Token, n_words: int) -> list[Token]:
    """The next tokens that are not whitespace."""
    following = token.doc[token.i + 1 : token.i + 1 + n_words + _REACH]
    return [other for other in following if not other.is_space][:n_words]


def words_before(token: Token, n_words: int) -> list[Token]:
    """The last tokens that are not whitespace, nearest first."""
    preceding = token.doc[max(token.i - n_words - _REACH, 0) : token.i]
    return [other for other in preceding if not other.is_space][::-1][:n_words]


def lowered(tokens: list[Token], n_words: int) -> list[str]:
    """Exactly n words, in lower case and with straight apostrophes. "" stands past the text."""
    words = [token.lower_.replace("’", "'") for token in tokens]
    return (words + [""] * n_words)[:n_words]


def starts_sentence(token: Token) -> bool:
    """By the Doc's sentences where it has them, and otherwise by punctuation."""
    if token.is_sent_start is not None:
        return token.is_sent_start
    if token.is_punct or token.is_space:
        return is_paragraph_break(token)
    for other in reversed(list(token.doc[max(token.i - _REACH, 0) : token.i])):
        if set(other.text) <= _SENTENCE_ENDS:
            return not token.is_lower
        if not (other.is_space or other.is_quote or other.is_bracket):
            break
    return False


def may_take_capital(token: Token) -> bool:
    """Whether any word would have a capital here, as it opens a sentence, a line or a quotation."""
    before = words_before(token, 1)
    if not before or token.is_sent_start or "\n" in token.nbor(-1).text:
        return True
    return not (before[0].is_alpha or before[0].text in (",", ";"))
