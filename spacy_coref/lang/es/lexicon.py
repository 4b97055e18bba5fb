"""Spanish words. "Usted" takes the third person's other forms, which therefore tell nothing."""

from spacy_coref.text import lexicon
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon, PronounTable, Title, word_set

_ARTICLES = "el la los las"
_OUR, _YOUR = "nuestro nuestra nuestros nuestras", "vuestro vuestra vuestros vuestras"
_THEIRS = "suyo suya suyos suyas"

LEXICON = Lexicon(
    pronouns=PronounTable(
        # person, referent, subject, object, determiner, possessive, reflexive
        (1, lexicon.SPEAKER, "yo", "me mí conmigo", "mi mis", "mío mía míos mías", ""),
        (1, lexicon.WE, "nosotros nosotras", "nos", _OUR, "", ""),
        (2, lexicon.LISTENER, "tú vos", "te ti contigo", "tu tus", "tuyo tuya tuyos tuyas", ""),
        (2, "", "vosotros vosotras", "os", _YOUR, "", ""),
        (2, lexicon.LISTENER, "usted ud.", "", "", "", ""),
        (2, "", "ustedes uds.", "", "", "", ""),
        (3, MASCULINE, "él", "lo le", "su sus", _THEIRS, ""),
        (3, FEMININE, "ella", "la le", "su sus", _THEIRS, ""),
        (3, lexicon.THEY, "ellos", "los les", "su sus", _THEIRS, ""),
        (3, lexicon.THEY, "ellas", "las les", "su sus", _THEIRS, ""),
        (3, "", "este esta estos estas éste ésta éstos éstas", "lo", "", "", "se sí consigo"),
    ),
    other_pronouns=word_set(
        "ello esto eso aquello ese esa esos esas ése ésa aquel aquella aquellos aquellas "
        "ambos ambas todos todas"
    ),
    relatives=word_set("que quien quienes cual cuales cuyo cuya cuyos cuyas donde"),
    prepositions=word_set("de del a al en con sin para por sobre contra entre desde hasta hacia"),
    titles=(
        Title("sr señor", "mr", MASCULINE, is_courtesy=True),
        Title("sra señora", "mrs", FEMININE, is_courtesy=True),
        Title("srta señorita", "miss", FEMININE, is_courtesy=True),
        Title("dr doctor", "doctor", MASCULINE, is_courtesy=True),
        Title("dra doctora", "doctor", FEMININE, is_courtesy=True),
        Title("don", gender=MASCULINE, is_courtesy=True),
        Title("doña", gender=FEMININE, is_courtesy=True),
        Title("tío padre fray rey príncipe duque conde profesor", gender=MASCULINE),
        Title("tía madre sor reina princesa duquesa condesa profesora presidenta", gender=FEMININE),
        Title("capitán coronel general presidente"),
    ),
    opening_quotes="«“‘",
    closing_quotes="»”",
    stops_follow_quotes=True,
    speech_verbs=word_set(
        "dijo dice dije decía preguntó pregunta respondió responde contestó replicó añadió añade "
        "exclamó gritó murmuró susurró continuó declaró explicó explica afirmó afirma aseguró "
        "asegura señaló indicó agregó comentó advirtió"
    ),
    titles_lack_capitals=True,
    epithets=word_set("el la querido querida pobre viejo vieja pequeño pequeña joven buen buena"),
    ages=word_set("viejo vieja joven"),
    addresses=word_set("señores señoras caballero"),
    determiners=word_set(
        f"{_ARTICLES} {_OUR} {_YOUR} un una unos unas mi mis tu tus su sus "
        "este esta estos estas ese esa esos esas aquel aquella"
    ),
    definite_articles=word_set(_ARTICLES),
    indefinite_articles=word_set("un una unos unas"),
    field_names=word_set("nota aviso asunto de para fecha título fuente ejemplo resumen"),
    coordinators=word_set("y e o u"),
    copulas=word_set("es era son eran fue fueron"),
)
