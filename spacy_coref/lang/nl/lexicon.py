"""Dutch words. "Zij" is "she" and "they", and "zijn" is "his" and "its"."""

from spacy_coref.text import lexicon
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon, PronounTable, Title, word_set

_HIS = "zijn z'n zijne"

LEXICON = Lexicon(
    pronouns=PronounTable(
        # person, referent, subject, object, determiner, possessive, reflexive
        (1, lexicon.SPEAKER, "ik 'k", "mij me", "mijn m'n mijne", "", "mezelf mijzelf ikzelf"),
        (1, lexicon.WE, "wij we", "ons", "ons onze", "", "onszelf wijzelf"),
        (2, lexicon.LISTENER, "jij je", "jou je", "jouw je", "", "jezelf jijzelf"),
        (2, lexicon.LISTENER, "u gij ge", "u", "uw uwe", "", "uzelf"),
        (2, "", "jullie", "jullie", "jullie", "", ""),
        (3, MASCULINE, "hij ie", "hem 'm", _HIS, "", "hijzelf hemzelf"),
        (3, FEMININE, "zij ze", "haar ze", "haar d'r hare", "", "zijzelf haarzelf"),
        (3, "", "het 't", "het 't", _HIS, "", ""),
        (3, lexicon.THEY, "zij ze", "hen hun ze", "hun hunne", "", "zijzelf henzelf"),
        (3, "", "die deze", "", "", "diens", "zich zichzelf elkaar elkaars elkander"),
    ),
    other_pronouns=word_set(
        "dat dit men er daar iemand niemand iedereen beide beiden allen wie wat"
    ),
    relatives=word_set("die dat wie wiens welke waar waarin waarop waarmee waarvan waarbij"),
    prepositions=word_set(
        "van in op met voor aan uit bij naar over onder tegen tussen zonder door"
    ),
    titles=(
        Title("dhr meneer mijnheer heer", "mr", MASCULINE, is_courtesy=True),
        Title("mevr mw mevrouw", "mrs", FEMININE, is_courtesy=True),
        Title("juffrouw mejuffrouw juf freule", "miss", FEMININE, is_courtesy=True),
        Title("dr dokter", "doctor", is_courtesy=True),
        Title("kapitein", "captain"),
        Title("oom vader broeder koning prins hertog graaf baron", gender=MASCULINE),
        Title("tante moeder zuster koningin prinses hertogin gravin barones", gender=FEMININE),
        Title("prof professor mr ir drs dominee kolonel generaal minister burgemeester"),
    ),
    opening_quotes="„“‘",
    closing_quotes="”",
    elisions=word_set("t s n k m r"),
    stops_follow_quotes=True,
    speech_verbs=word_set(
        "zei zegt zeide zeg vroeg vraagt antwoordde antwoordt riep roept sprak hernam vervolgde "
        "fluisterde mompelde vertelde vertelt verklaarde verklaart stelt legt aldus"
    ),
    titles_lack_capitals=True,
    epithets=word_set("de lieve arme oude jonge kleine goede beste"),
    ages=word_set("oude jonge"),
    addresses=word_set("heren dames"),
    determiners=word_set(
        "de het 't den een 'n die dat deze dit mijn m'n jouw je uw zijn z'n haar ons onze hun"
    ),
    definite_articles=word_set("de het"),
    indefinite_articles=word_set("een 'n"),
    genitive_endings=("s", "'s", "’s"),
    field_names=word_set("noot opmerking onderwerp van aan datum titel bron voorbeeld tip"),
    coordinators=word_set("en of"),
    copulas=word_set("is was waren werd wordt"),
)
