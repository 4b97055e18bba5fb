"""The words that tell who speaks and who is named. A language without them uses capitals alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from spacy_coref.annotations.words import word_set

MASCULINE, FEMININE = "masculine", "feminine"
SPEAKER, LISTENER, WE, THEY = "speaker", "listener", "we", "they"


@dataclass(frozen=True)
class Lexicon:
    """All in lower case."""

    # Whom each pronoun stands for: one of the six kinds above.
    persons: Mapping[str, str] = field(default_factory=dict)
    speech_verbs: frozenset[str] = frozenset()
    # Of titles.
    genders: Mapping[str, str] = field(default_factory=dict)
    # Each spelling of a title, and the rank that it stands for. One person has one rank.
    titles: Mapping[str, str] = field(default_factory=dict)
    # What may come before a name, and says nothing of who has it.
    epithets: frozenset[str] = frozenset()
    # The epithets that, before a title, tell a parent from a child.
    ages: frozenset[str] = frozenset()
    # The given names that a word may stand for.
    formal_names: Mapping[str, set[str]] = field(default_factory=dict)


def _table(rows: Mapping[str, str]) -> dict[str, str]:
    return {word: value for value, words in rows.items() for word in words.split()}


def _formal_names(rows: str) -> dict[str, set[str]]:
    """Each row is a given name and its pet forms."""
    table: dict[str, set[str]] = {}
    for names in map(str.split, rows.split(";")):
        for name in names:
            table.setdefault(name, set()).add(names[0])
    return table


_ENGLISH = Lexicon(
    persons=_table(
        {
            SPEAKER: "i me my mine myself",
            LISTENER: "you your yours yourself thou thee thy thine thyself",
            MASCULINE: "he him his himself",
            FEMININE: "she her hers herself",
            WE: "we us our ours ourselves",
            THEY: "they them their theirs themselves",
        }
    ),
    speech_verbs=word_set(
        "said says say asked asks cried replied replies answered exclaimed added adds continued "
        "returned whispered muttered murmured shouted called observed remarked repeated thought "
        "began went resumed inquired enquired demanded explained declared protested insisted "
        "suggested agreed admitted interrupted retorted rejoined sighed laughed screamed roared "
        "growled snapped stammered gasped urged pursued responded announced told wrote noted"
    ),
    genders=_table(
        {
            MASCULINE: "mr mister master sir lord uncle father brother king prince duke count "
            "squire monsieur herr signor",
            FEMININE: "mrs missus miss ms mistress lady dame aunt mother sister queen princess "
            "duchess countess madam madame mademoiselle frau",
        }
    ),
    titles=_table(
        {
            "mr": "mr mister squire monsieur herr signor",
            "mrs": "mrs missus frau",
            "miss": "miss mademoiselle",
            "master": "master",
            "sir": "sir",
            "lord": "lord",
            "lady": "lady",
            "doctor": "dr doctor",
            "captain": "captain capt cap'n",
            "colonel": "colonel col",
            # These go with any rank.
            "": "ms mistress madam madame dame aunt uncle cousin father mother brother sister king "
            "queen prince princess duke duchess count countess professor prof judge justice "
            "general major lieutenant sergeant inspector reverend rev president senator governor",
        }
    ),
    epithets=word_set("the my our dear dearest darling poor old young little good sweet own"),
    ages=word_set("old young"),
    formal_names=_formal_names(
        """abigail abby; albert bert bertie; alexander alec alex sandy; alfred alf fred;
        andrew andy drew; anne ann annie nan nancy; anthony tony; arthur art; barbara babs;
        catherine cathy kate katie katy kit kitty; katherine kate katie katy kit kitty;
        kathleen kate katie kitty; charles charley charlie; charlotte lottie;
        christopher chris kit; cecilia cissy; david dave davy; deborah debbie;
        dorothy dolly dora dot; dorothea dolly dora dot; edward ed eddie ned ted teddy;
        edmund ed eddie ned; eleanor ellie nell nellie nelly nora; ellen ellie nell nellie nelly;
        helen nell nellie nelly;
        elizabeth bess bessie bessy beth betsy betty eliza liz lizzie lizzy; frances fanny;
        francis frank; frederick fred freddie freddy; henry hal hank harry; isabella bella;
        james jamie jem jim jimmy; jane jennie jenny; john jack johnny; joseph joe joey;
        josephine jo josie; laurence lawrence larry laurie; margaret madge maggie meg peggy;
        martha mattie patty; mary molly polly; michael mick mike; nicholas nick; rebecca becky;
        richard dick rick; robert bob bobby rob robin; sarah sadie sally; stephen steven steve;
        susan sue susie; theodore ted teddy theo; thomas tom tommy; wilhelmina mina;
        william bill billy will willie"""
    ),
)


def lexicon_of(language: str) -> Lexicon:
    return _ENGLISH if language == "en" else Lexicon()
