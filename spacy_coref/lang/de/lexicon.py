"""German words. "Sie" and "ihr" are each "she", "they" and "you", and so tell nothing."""

from spacy_coref.text import lexicon
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon, PronounTable, Title, word_set


def _declined(*stems: str) -> str:
    return " ".join(stem + end for stem in stems for end in ("", "e", "en", "em", "er", "es"))


_ARTICLES = "der die das den dem des"
_THIS = "dieser diese dieses diesen diesem jener jene jenes jenen jenem"
_POSSESSIVES = _declined("mein", "dein", "sein", "ihr", "unser", "unsr", "euer", "eur")
_SAME = "derselbe dieselbe dasselbe denselben demselben desselben derselben dieselben"

LEXICON = Lexicon(
    pronouns=PronounTable(
        # person, referent, subject, object, determiner, possessive, reflexive
        (1, lexicon.SPEAKER, "ich", "mich mir", _declined("mein"), "", ""),
        (1, lexicon.WE, "wir", "uns", _declined("unser", "unsr"), "", ""),
        (2, lexicon.LISTENER, "du", "dich dir", _declined("dein"), "", ""),
        (2, "", "", "euch", "", _declined("euer", "eur"), ""),
        (3, MASCULINE, "er", "ihn ihm", _declined("sein"), "", ""),
        (3, "", "es", "es ihm", _declined("sein"), "", ""),
        (3, "", "sie", "sie ihr ihnen", _declined("ihr"), "", ""),
        (3, "", f"der die {_THIS} {_SAME}", "den dem denen", "", "dessen deren", "sich einander"),
    ),
    other_pronouns=word_set(
        "das dies man jemand niemand alle beide jeder jede wer was welcher welche welches"
    ),
    prepositions=word_set(
        "von vom in im aus mit für an am auf bei beim zu zum zur nach über unter gegen ohne um vor"
    ),
    titles=(
        Title("hr herr herrn", "mr", MASCULINE, is_courtesy=True),
        Title("fr frau", "mrs", FEMININE, is_courtesy=True),
        Title("frl fräulein", "miss", FEMININE, is_courtesy=True),
        Title("dr doktor", "doctor", is_courtesy=True),
        Title("hauptmann kapitän", "captain"),
        Title("onkel vater bruder könig kaiser prinz fürst herzog graf baron", gender=MASCULINE),
        Title("tante mutter schwester königin prinzessin fürstin gräfin baronin", gender=FEMININE),
        Title("professorin präsidentin kanzlerin ministerin bürgermeisterin", gender=FEMININE),
        Title("prof professor pfarrer oberst general präsident kanzler minister bürgermeister"),
    ),
    opening_quotes="„‚",
    closing_quotes="”",
    # Germany prints »so«, and Switzerland «so».
    turning_quotes="“‘»«›‹",
    stops_follow_quotes=True,
    speech_verbs=word_set(
        "sagte sagt sagten fragte fragt antwortete antwortet erwiderte entgegnete rief ruft sprach "
        "flüsterte murmelte schrie meinte meint erklärte erklärt betonte betont erzählte erzählt "
        "berichtet versetzte so"
    ),
    # Few, as any noun after one would pass for a name.
    epithets=word_set("liebe lieber"),
    determiners=word_set(f"{_ARTICLES} {_THIS} {_POSSESSIVES} {_declined('ein', 'kein')}"),
    definite_articles=word_set(_ARTICLES),
    indefinite_articles=word_set(_declined("ein")),
    genitive_endings=("s", "es"),
    field_names=word_set("hinweis achtung betreff von an datum titel quelle beispiel tipp foto"),
    coordinators=word_set("und oder"),
    copulas=word_set("ist war sind waren wird wurde sei"),
)
