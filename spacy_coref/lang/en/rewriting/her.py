"""Object "her" (I paid her) or possessive "her" (her heron), from the words around it."""

import re
from collections.abc import Sequence

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.rewriting.nouns import NUMBERS
from spacy_coref.text.lexicon import word_set

# No noun phrase goes on with one of these after a possessive.
_NEVER_OWNED = (
    (english.DETERMINERS | english.PREPOSITIONS | english.AUXILIARIES | english.PRONOUNS)
    | english.CONJUNCTIONS
    | word_set(
        "but so if because although though while whilst unless whether how however whenever "
        "wherever whatever not n't n’t never always again too also yet ever often soon now today "
        "tonight tomorrow yesterday away aside apart ahead along alone aloud anyway anymore "
        "anywhere everywhere somewhere nowhere somehow sometimes instead indeed perhaps rather "
        "quite just even still already almost enough together forward forth upstairs downstairs "
        "abroad ashore asleep awake alive afraid twice once much well something anything nothing "
        "everything someone anyone everyone such thus therefore afterwards later lots plenty "
        "goodbye goodnight hello uh um oh yeah please"
    )
) - word_set("every will might being one")
# Of those, the ones that may open a modifier: "her then husband", "her once happy home".
_MAY_MODIFY = word_set("then once now still already almost often ever rather much well later")
# Verbs that take an object and then a second one, a bare verb or an adjective.
_GIVING = word_set(
    "give gives gave given giving offer offers offered offering lend lends lent owe owes owed "
    "cost costs wish wishes wished teach teaches taught teaching grant granted deny denied hand "
    "handed send sends sent bring brings brought buy bought show shows showed shown tell tells "
    "told telling ask asks asked asking pay pays paid earn earned cause caused"
)
_GIVEN = word_set(
    "money advice time food water tea coffee flowers presents gifts questions stories lies things "
    "permission access credit hope strength courage confidence pleasure joy pain trouble luck "
    "help information instructions directions lessons news good more less many several one two "
    "three four five ten comfort solace peace relief satisfaction cause reason"
)
_RECEIVERS = english.DETERMINERS | word_set("to away up back")
_CAUSING = word_set(
    "make makes made making help helps helped helping see sees saw seen seeing hear hears heard "
    "hearing watch watches watched watching have has had keep keeps kept leave leaves left find "
    "finds found think thought consider considered drive drives drove get gets got set bid bade "
    "want wants wanted like call calls called"
)
_BARE_VERBS_AND_ADJECTIVES = word_set(
    "go come get feel seem look think say tell ask speak sing cry laugh leave stay stop sit stand "
    "wait take make find give keep know see hear want understand believe forget remember realize "
    "realise wonder become eat die fall run write read learn try put bring carry enter happy sad "
    "angry sick ill mad crazy nervous proud safe busy warm free ready uncomfortable famous "
    "beautiful dead guilty able unable aware going coming doing sitting standing lying waiting "
    "looking talking saying walking running crying"
)
_TAKE_A_VERB = word_set(
    "make makes made making let lets letting help helps helped helping see sees saw seen seeing "
    "hear hears heard hearing watch watches watched watching feel feels felt notice noticed"
)
_GESTURES = word_set(
    "smile blush scream sigh shiver shudder tremble jump dance wave nod frown grin pause promise "
    "cough sneeze whisper shout gasp giggle sob turn worry doubt struggle escape return"
)
_OWNED = word_set(
    "own first second third last next only new old little best debut name mind home bed life heart "
    "face voice body hair hand head mother father mom mum dad sister brother son daughter husband "
    "wife friend family child children baby aunt uncle career case point fortune reputation mark"
)
_NOUN_ENDING = re.compile(r"...(tion|sion|ness|ity|ism|ance|ence|ship|ional)$")
_MOVING = word_set(
    "take takes took taken taking bring brings brought bringing send sends sent walk walked drive "
    "drove driven carry carried call called hold held pull pulled push pushed want wanted get got "
    "win won pay paid follow followed lead led welcome welcomed see saw kiss kissed text write"
)
_NAMING = word_set("call calls called calling name names named christened crowned elected")
_WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_TIMES = _WEEKDAYS | word_set(
    "day night morning evening week weekend month year time spring summer autumn winter"
)
_COUNTS = NUMBERS | {"several", "many"}


def is_possessive_her(words: Sequence[str], position: int) -> bool:
    """Whether the "her" at this position of a tokenised English text could become "his"."""
    nearby = words[position + 1 : position + 8]
    after = [word for word in nearby if word.strip().strip("_*") or word.count("\n") > 1] + [
        "."
    ] * 3
    earlier = [word.lower() for word in words[max(position - 4, 0) : position] if word.strip()]
    before = earlier[-1] if earlier else "."
    if after[0] in ("“", "‘", "$", "£", "€") or (after[0] in "\"'" and _is_quoted(after)):
        after = after[1:]
    first, second, third = (word.lower() for word in after[:3])

    if first in ("or", "and", "/") and second in pronouns.POSSESSIVE_DETERMINERS:
        return first != "and" and second == "his"
    if earlier[-2:] in (["him", "or"], ["him", "/"]):
        return False
    if not any(character.isalnum() for character in first):
        return False
    if second == "-" and third.isalnum():  # "her in-laws"
        return True
    if before in ("let", "lets", "letting"):
        return second in english.AUXILIARIES | {"down", "go", "fall", "know"}
    if first in ("every", "last", "next") and second in _TIMES:
        return before in english.PREPOSITIONS | english.AUXILIARIES and first != "every"
    if third == "ago" or (second == "times" and (first in _COUNTS or first.isdigit())):
        return False
    if first in _WEEKDAYS and not _is_content(second):  # "met her Monday", but "on her Monday off"
        return before in english.PREPOSITIONS
    if first in ("will", "might"):
        follows_noun = english.AUXILIARIES - {"be", "have", "do"} | english.PREPOSITIONS
        return not second.isalpha() or second in follows_noun | english.CONJUNCTIONS
    if first in _NEVER_OWNED:
        modifies = _is_content(second) and _is_content(third) and not english.ends_in_ed(third)
        return first in _MAY_MODIFY and modifies
    if first == "first":
        return second.isalnum()
    if first in ("back", "home"):
        return before not in _MOVING
    if first in ("very", "more", "most", "less") or english.is_adverb(first):
        adjective = _is_content(second) and not english.is_adverb(second)
        # With no verb before it to be the object of, it needs only a noun: "and her kindly aunt".
        no_verb = not before.isalpha() or before in english.CONJUNCTIONS
        return second == "own" or (adjective and (no_verb or _is_content(third)))
    if first == "one" or (english.ends_in_ed(first) and first != "beloved"):
        return _is_content(second) or second in (",", "and")
    if first in english.PAST_TENSES - {"left", "lost"}:
        return False
    if before in _NAMING and after[0].istitle():
        return False
    if before in _GIVING and (first in _GIVEN or first.isdigit()):
        return False
    if before in ("give", "gives", "gave", "giving") and first != "own":
        # If she is not the one who gets it, somebody else must come next.
        return any(word.lower() in _RECEIVERS for word in after[1:4])
    return not (before in _CAUSING and first in _BARE_VERBS_AND_ADJECTIVES and not _is_noun(second))


def is_doubtful_after(word: str) -> bool:
    """Whether both readings are common after this word, as in "I saw her duck"."""
    return word.lower() in _GIVING | _CAUSING | _MOVING | _NAMING


def may_be_object(before: str, first: str, second: str, *, is_tagged: bool) -> bool:
    """Whether a "her" that looks possessive may yet be followed by a verb or an adjective."""
    if before not in _TAKE_A_VERB:
        return False
    if first in english.VERBS | _GESTURES:
        return True
    is_noun = first in _OWNED or (first.endswith("s") and not first.endswith(("ss", "ous")))
    is_noun |= bool(_NOUN_ENDING.search(first)) or first.isdigit() or second in ("-", "'s")
    return not (is_noun or is_tagged)


def _is_quoted(after: list[str]) -> bool:
    """Whether a straight quote opens a word or two, as in: her "friend"."""
    return _is_content(after[1].lower()) and after[0] in after[2:5]


def _is_content(word: str) -> bool:
    return word[0].isalnum() and word not in _NEVER_OWNED


def _is_noun(word: str) -> bool:
    """A guess, for the word after a verb or an adjective: "her sad eyes", not "her feel better"."""
    return _is_content(word) and word.endswith("s")
