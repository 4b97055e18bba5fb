"""Ways to bring a person into an English training text, by how much they say of gender."""

import random

from spacy_coref.lang.en import names
from spacy_coref.lang.en.occupations import OCCUPATIONS
from spacy_coref.text.lexicon import FEMININE, MASCULINE

# Names whose gender any reader of English knows. Only these may rule a pronoun out.
_FAMILIAR = {
    MASCULINE: """
    Adam Ahmed Alan Albert Andrew Anthony Antonio Arthur Ben Bill Bob Brian Bruce Carl Carlos
    Charles Colin Daniel David Dennis Derek Donald Douglas Edward Eric Frank Fred Gary George Gordon
    Greg Hans Harold Harry Henry Hugh Ian Ivan Jack Jacob James Jason Jeff Jim Joe John Jose Joseph
    Juan Keith Kevin Larry Liam Luke Marco Mark Martin Matthew Michael Mohammed Nathan Neil Nicholas
    Oliver Omar Oscar Pablo Patrick Paul Pedro Peter Philip Pierre Ralph Richard Robert Roger Samuel
    Scott Simon Stephen Steve Thomas Tim Tom Tony Victor Vladimir Walter William
    """.split(),
    FEMININE: """
    Aisha Alice Amanda Amy Angela Anna Anne Barbara Betty Brenda Carol Caroline Catherine Charlotte
    Chloe Christine Claire Clara Deborah Diana Donna Dorothy Elena Elizabeth Ellen Emily Emma Eva
    Fatima Fiona Grace Hannah Helen Irene Isabel Jane Janet Jennifer Jessica Joan Judith Julia Karen
    Kate Laura Linda Lisa Louise Lucy Margaret Maria Martha Mary Megan Melissa Michelle Molly Monica
    Nancy Natalie Nicole Nina Olga Olivia Pamela Patricia Rachel Rebecca Rosa Ruth Sally Sandra
    Sarah Sophie Susan Teresa Victoria Wendy
    """.split(),
}
_TITLES = {MASCULINE: ["Mr.", "Mr", "Mr.", "Lord"], FEMININE: ["Mrs.", "Ms", "Ms.", "Miss", "Lady"]}
_NOUNS = {
    MASCULINE: "man boy king father husband waiter monk gentleman groom widower prince".split(),
    FEMININE: "woman girl queen mother wife waitress nun lady bride widow actress".split(),
}
_KIN = {
    MASCULINE: "father brother son uncle husband grandfather nephew dad boyfriend".split(),
    FEMININE: "mother sister daughter aunt wife grandmother niece mum girlfriend".split(),
}
_NEUTRAL_TITLES = ["Dr.", "Professor", "Judge", "Captain", "Senator"]


def clearly_gendered(gender: str, rng: random.Random) -> list[str]:
    name, surname = rng.choice(_FAMILIAR[gender]), rng.choice(names.SURNAMES)
    ways = [
        [name],
        [name, surname],
        [rng.choice(_TITLES[gender]), surname],
        ["the", rng.choice(_NOUNS[gender])],
        [rng.choice(["my", "our"]), rng.choice(_KIN[gender])],
    ]
    return rng.choices(ways, weights=[4, 2, 2, 1, 1])[0]


def possibly_of(gender: str, rng: random.Random) -> list[str]:
    """An occupation, a surname, or a name that many readers of English could not place."""
    surname = rng.choice(names.SURNAMES)
    ways = [
        ["the", rng.choice(OCCUPATIONS)],
        [surname],
        [rng.choice(_NEUTRAL_TITLES), surname],
        [rng.choice(names.MASCULINE if gender == MASCULINE else names.FEMININE)],
    ]
    return rng.choice(ways)
