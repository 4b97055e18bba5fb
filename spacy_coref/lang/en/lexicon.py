"""The English words that rules for any language ask for."""

from spacy_coref.lang.en import names, pronouns, titles, words
from spacy_coref.text.lexicon import Lexicon, word_set

LEXICON = Lexicon(
    pronouns=pronouns.TABLE,
    titles=titles.TITLES,
    offices=titles.OFFICES,
    elisions=word_set("tis twas twere twill twould em"),
    speech_verbs=word_set(
        "said says say asked asks cried replied replies answered exclaimed added adds continued "
        "returned whispered muttered murmured shouted called observed remarked repeated thought "
        "began went resumed inquired enquired demanded explained declared protested insisted "
        "suggested agreed admitted interrupted retorted rejoined sighed laughed screamed roared "
        "growled snapped stammered gasped urged pursued responded announced told wrote noted"
    ),
    epithets=word_set(
        "the this that my our dear dearest darling poor old young little good sweet own"
    ),
    ages=word_set("old young"),
    addresses=word_set("ma'am gentlemen dear"),
    pet_names=names.PET_NAMES,
    determiners=words.DETERMINERS,
    definite_articles=word_set("the"),
    indefinite_articles=word_set("a an"),
    is_adverb=words.is_adverb,
    field_names=word_set(
        "note notes warning caution tip tips hint important update edit error example examples "
        "from to cc bcc re fwd subject date time sent title name author source sources location "
        "address email phone step part chapter section figure table listing item day week summary "
        "abstract background method methods result results conclusion conclusions pros cons input "
        "output problem solution question answer status description action agenda present "
        "attendees topic goal reason ingredients ps p.s. nb monday tuesday wednesday thursday "
        "friday saturday sunday first second third finally"
    ),
    before_parties=word_set("between among by"),
    coordinators=word_set("and or"),
    auxiliaries=words.AUXILIARIES,
    copulas=word_set("is was are were be been 's 're am 'm became become as called named"),
)
