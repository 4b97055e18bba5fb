"""The closed classes of English words, apart from personal pronouns."""

from spacy_coref.lang.en.pronouns import PERSONAL, POSSESSIVE_DETERMINERS
from spacy_coref.text.lexicon import word_set

DEMONSTRATIVES = word_set("this that these those")
RELATIVES = word_set("who whom whose which that where when wherein whereby why")
PRONOUNS = (
    PERSONAL
    | DEMONSTRATIVES
    | RELATIVES
    | word_set("one there here then what both each all either neither some others")
)
# Written as part of the word before them, but tokens of their own. The negation is first.
CLITICS = ("n't", "'s", "'ll", "'d", "'ve", "'re", "'m")
ARTICLES = word_set("a an the")
DETERMINERS = (
    ARTICLES
    | DEMONSTRATIVES
    | POSSESSIVE_DETERMINERS
    | word_set("some any no every each another either neither")
)
CONJUNCTIONS = word_set("and or nor &")
PREPOSITIONS = word_set(
    "aboard about above across after against along alongside amid among amongst around as at "
    "before behind below beneath beside besides between beyond by despite down during except for "
    "from in including inside into like near of off on onto out outside over per regarding since "
    "than through throughout till to toward towards under underneath unlike until unto up upon "
    "versus via with within without"
)
AUXILIARIES = word_set(
    "am is are was were be been being has have had do does did can could may might must shall "
    "should will would ca wo 'm 're 've 'll 'd ’m ’re ’ve ’ll ’d"
)
# Irregular forms that are seldom nouns. Regular ones end in -ed.
PAST_TENSES = word_set(
    "ate became began blew bought broke brought built came caught chose drank drew drove fell "
    "felt flew forgot fought found gave got grew heard held hid kept knew laid led left lit lost "
    "made meant met paid ran rang rode said sang sank sat saw sent shook slept sold spent spoke "
    "stole stood struck swam taught threw told took understood went wept woke won wore wrote"
)
PARTICIPLES = word_set(
    "become begun born borne bought broken brought built caught chosen come done drawn driven "
    "eaten fallen felt flown forgotten fought found given gone got gotten grown had heard held "
    "hidden hung kept known laid led left lost made meant met paid put risen said sat seen sent "
    "shown slept sold spent spoken stolen stood struck sung taken taught thrown told understood "
    "won worn written been"
)
# A clause follows these, and seldom an object.
BEFORE_CLAUSES = word_set(
    "but if because cause cos although though while unless whether how what as since until once "
    "before after think thinks thought know knows knew say says said mean means hope guess suppose "
    "believe believes wish bet sure glad sorry"
)
# The past tense of these is spelled as the present is.
TIMELESS = word_set("bet burst cast cost cut fit hit hurt let put quit read set shut split spread")
# Common verbs in their plain form.
VERBS = word_set(
    "accept add agree allow announce apply argue ask avoid bake begin believe blame boil bring "
    "build buy call carry change check choose clean click close come consider continue cook create "
    "cry decide do drink drive eat employ enjoy enter expect explain feel fill find finish follow "
    "forget get give go grow hate hear help hire hold hope include install keep know laugh learn "
    "leave let like listen live look lose love make mean meet mix move need offer open operate own "
    "pay pick plan play pour prefer prepare press provide pull push raise remember remove run save "
    "say see seem select sell send serve sing sit sleep speak spend stand start stay stir stop "
    "suggest take talk teach tell think try turn understand use wait walk want wash watch wear win "
    "work write admit appreciate assume disagree doubt guess imagine intend miss notice promise "
    "propose realise realize recall reckon recommend require suppose suspect wish wonder worry"
)
_NOT_ADVERBS = word_set(
    "family belly ally lily reply supply rally folly assembly jelly melancholy only early lovely "
    "lonely daily weekly monthly yearly elderly friendly lively ugly silly holy curly motherly "
    "womanly stately earthly likely unlikely"
)
_NOUNS_IN_LY = ("erfly", "onfly", "poly", "anomaly", "bully", "gully")
_NOUNS_IN_ED = word_set("hundred speed breed creed greed steed tweed seaweed hatred kindred indeed")


def ends_in_ed(word: str) -> bool:
    """Whether a lower-case word looks like a regular past tense or participle."""
    regular = word.endswith("ed") and len(word) > 4 and word not in _NOUNS_IN_ED
    return word.islower() and (regular or word in ("used", "died", "tied", "lied", "sued"))


def is_adverb(word: str) -> bool:
    """Whether a lower-case word looks like an adverb in -ly."""
    return word.endswith("ly") and word not in _NOT_ADVERBS and not word.endswith(_NOUNS_IN_LY)


def is_finite(word: str) -> bool:
    """Whether a lower-case word is very likely a verb with a tense."""
    return (
        word in AUXILIARIES or word in PAST_TENSES or ends_in_ed(word) or word in ("rose", "says")
    )


def may_be_finite(word: str) -> bool:
    """Whether a lower-case word could be the verb of a singular subject."""
    in_s = (
        word.endswith("s") and not word.endswith(("ss", "us", "is")) and word not in ("as", "its")
    )
    return is_finite(word) or word in TIMELESS or (in_s and word not in PREPOSITIONS)
