"""English narration that is plain enough for its pronouns to be clustered by their form."""

import re
from collections.abc import Sequence

from spacy_coref.lang.en.pronouns import GENDERED, TABLE
from spacy_coref.lang.en.rewriting.her import is_possessive_her
from spacy_coref.lang.en.words import PAST_TENSES, ends_in_ed
from spacy_coref.text.lexicon import FEMININE, MASCULINE, SPEAKER, word_set

_CASES = ("subject", "object", "determiner", "reflexive")
PERSONS = {
    MASCULINE: TABLE.forms(*_CASES, referent=MASCULINE),
    FEMININE: TABLE.forms(*_CASES, referent=FEMININE),
    "narrator": TABLE.forms(*_CASES, referent=SPEAKER),
}
AS_HE = {
    form: getattr(GENDERED[MASCULINE], case)
    for case in _CASES
    for form in TABLE.forms(case, referent=SPEAKER)
}
_PAST = PAST_TENSES | word_set("was had did could would should might put let set")
# No speech, brackets or emphasis, whose marks would be left unpaired.
PLAIN_SENTENCE = re.compile(
    r"(?<=[a-z][.!?] )(?<!Mr\. )(?<!Mrs\. )[A-Z][A-Za-z ,;-]{20,240}(?<!Mr)(?<!Mrs)\."
)


def is_one_person(words: Sequence[str], places: list[int]) -> bool:
    """The subject and the object in "he saw him" are two."""
    forms = {words[i].lower() for i in places}
    her = any(words[i] == "her" and not is_possessive_her(words, i) for i in places)
    return not ({"he", "him"} <= forms or ("she" in forms and her))


def is_past(word: str) -> bool:
    return word in _PAST or ends_in_ed(word)
