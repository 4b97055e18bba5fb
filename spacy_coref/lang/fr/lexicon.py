"""French words. A possessive agrees with what is owned, and so shows no owner's gender."""

from spacy_coref.text import lexicon
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon, PronounTable, Title, word_set

_ARTICLES = "le la l' les"
_POSSESSIVES = "mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
_THESE = "celui-ci celle-ci ceux-ci celles-ci celui-là celle-là ceux-là celles-là"

LEXICON = Lexicon(
    pronouns=PronounTable(
        # person, referent, subject, object, determiner, possessive, reflexive
        (1, lexicon.SPEAKER, "je j'", "me m' moi", "mon ma mes", "", "moi-même"),
        (1, lexicon.WE, "nous", "nous", "notre nos", "", "nous-mêmes"),
        (2, lexicon.LISTENER, "tu", "te t' toi", "ton ta tes", "", "toi-même"),
        (2, lexicon.LISTENER, "vous", "vous", "votre vos", "", "vous-même vous-mêmes"),
        (3, MASCULINE, "il", "le l' lui", "son sa ses", "", "lui-même"),
        (3, FEMININE, "elle", "la l' lui", "son sa ses", "", "elle-même"),
        (3, lexicon.THEY, "ils", "les leur eux", "leur leurs", "", "eux-mêmes"),
        (3, lexicon.THEY, "elles", "les leur", "leur leurs", "", "elles-mêmes"),
        (3, "", _THESE, "", "", "", "se s' soi soi-même"),
    ),
    other_pronouns=word_set(
        "on y en ce c' ça cela ceci celui celle ceux celles tous toutes chacun chacune"
    ),
    relatives=word_set("qui que qu' dont où lequel laquelle lesquels lesquelles auquel duquel"),
    prepositions=word_set(
        "de d' du des à au aux en dans sur sous avec sans pour par chez contre entre vers près"
    ),
    titles=(
        Title("m monsieur", "mr", MASCULINE, is_courtesy=True),
        Title("mme madame", "mrs", FEMININE, is_courtesy=True),
        Title("mlle mademoiselle", "miss", FEMININE, is_courtesy=True),
        Title("dr docteur docteure", "doctor", is_courtesy=True),
        Title("capitaine", "captain"),
        Title("oncle père frère abbé roi prince duc comte marquis baron", gender=MASCULINE),
        Title(
            "tante mère sœur reine princesse duchesse comtesse marquise baronne", gender=FEMININE
        ),
        Title("maître pr professeur professeure colonel général président présidente"),
    ),
    opening_quotes="«“‹",
    closing_quotes="»”›",
    speech_verbs=word_set(
        "dit disait dis demanda demande demandé répondit répond répondu répondis reprit ajouta "
        "ajoute ajouté écria cria murmura fit répliqua continua déclare déclara déclaré explique "
        "expliqua expliqué affirme affirmé assure précise précisé souligne estime raconte confie"
    ),
    titles_lack_capitals=True,
    epithets=word_set("le la l' l’ cher chère pauvre vieux vieille petit petite jeune bon bonne"),
    ages=word_set("vieux vieille jeune"),
    addresses=word_set("messieurs mesdames monseigneur"),
    determiners=word_set(f"{_ARTICLES} {_POSSESSIVES} un une des ce cet cette ces"),
    definite_articles=word_set(_ARTICLES),
    indefinite_articles=word_set("un une des"),
    field_names=word_set("note remarque attention objet de à date titre source exemple résumé"),
    coordinators=word_set("et ou"),
    copulas=word_set("est était sont étaient fut devient devint"),
)
