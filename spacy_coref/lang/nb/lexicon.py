"""Norwegian words, in Bokmål."""

from spacy_coref.text import lexicon
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon, PronounTable, Title, word_set

LEXICON = Lexicon(
    pronouns=PronounTable(
        # person, referent, subject, object, determiner, possessive, reflexive
        (1, lexicon.SPEAKER, "jeg", "meg", "min mi mitt mine", "", ""),
        (1, lexicon.WE, "vi", "oss", "vår vårt våre", "", ""),
        (2, lexicon.LISTENER, "du", "deg", "din di ditt dine", "", ""),
        (2, "", "dere", "dere", "", "", ""),
        (3, MASCULINE, "han", "ham han", "hans", "", ""),
        (3, FEMININE, "hun", "henne", "hennes", "", ""),
        (3, "", "den", "den", "dens", "", ""),
        (3, "", "det", "det", "dets", "", ""),
        (3, lexicon.THEY, "de", "dem", "deres", "", ""),
        (3, "", "hen denne disse", "", "", "sin si sitt sine", "seg hverandre hverandres"),
    ),
    other_pronouns=word_set("dette man en noen alle begge mange der her"),
    relatives=word_set("som der hvor hvis"),
    prepositions=word_set("i på av til fra med for om ved hos under over mot mellom uten etter"),
    titles=(
        Title("hr herr", "mr", MASCULINE, is_courtesy=True),
        Title("fru", "mrs", FEMININE, is_courtesy=True),
        Title("frk frøken", "miss", FEMININE, is_courtesy=True),
        Title("dr doktor", "doctor", is_courtesy=True),
        Title("kaptein", "captain"),
        Title("onkel far kong prins kronprins grev", gender=MASCULINE),
        Title("tante mor dronning prinsesse kronprinsesse grevinne", gender=FEMININE),
        Title("professor pastor oberst general president statsminister statsråd ordfører"),
    ),
    opening_quotes="«“‘",
    closing_quotes="»”",
    stops_follow_quotes=True,
    speech_verbs=word_set(
        "sa sier spurte spør svarte svarer ropte roper hvisket mumlet fortsatte fortsetter "
        "fortalte forteller forklarte forklarer mener mente skriver skrev opplyser understreker"
    ),
    titles_lack_capitals=True,
    epithets=word_set("kjære stakkars gamle unge lille vesle"),
    ages=word_set("gamle unge"),
    determiners=word_set(
        "en ei et den det de denne dette disse min mitt mine din ditt dine sin sitt sine hennes "
        "vår vårt våre deres"
    ),
    definite_articles=word_set("den det de"),
    indefinite_articles=word_set("en ei et"),
    genitive_endings=("s",),
    field_names=word_set("merk obs emne fra til dato tittel kilde eksempel tips foto tekst"),
    coordinators=word_set("og eller"),
    copulas=word_set("er var ble blir"),
)
