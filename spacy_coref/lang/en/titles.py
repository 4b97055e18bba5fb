"""The titles that stand before English names."""

from spacy_coref.text.lexicon import FEMININE, MASCULINE, Title, word_set

TITLES = (
    Title("mr", "mr", MASCULINE, is_courtesy=True),
    Title("mister squire monsieur herr signor", "mr", MASCULINE),
    Title("mrs", "mrs", FEMININE, is_courtesy=True),
    Title("missus frau", "mrs", FEMININE),
    Title("miss mademoiselle", "miss", FEMININE, is_courtesy=True),
    Title("master", "master", MASCULINE),
    Title("sir", "sir", MASCULINE, is_courtesy=True),
    Title("lord", "lord", MASCULINE, is_courtesy=True),
    Title("lady", "lady", FEMININE, is_courtesy=True),
    Title("dr", "doctor", is_courtesy=True),
    Title("doctor", "doctor"),
    Title("captain capt cap'n", "captain"),
    Title("colonel col", "colonel"),
    # These go with any rank.
    Title("uncle father brother king prince duke count", gender=MASCULINE),
    Title("ms mistress madam madame dame", gender=FEMININE, is_courtesy=True),
    Title("aunt mother sister queen princess duchess countess", gender=FEMININE),
    Title("cousin professor prof judge justice general major lieutenant sergeant inspector"),
    Title("reverend rev president senator governor"),
)

# Posts that introduce a name, and are seldom part of one.
OFFICES = word_set(
    "president premier minister chancellor secretary senator sen governor gov mayor councillor "
    "representative rep congressman congresswoman mp ambassador commissioner speaker leader "
    "chairman chairwoman chairperson chair director executive officer ceo cfo cto founder manager "
    "coach editor spokesman spokeswoman spokesperson prosecutor attorney solicitor magistrate "
    "superintendent inspector detective constable sheriff chief general gen admiral commander "
    "colonel col lieutenant lt captain capt sergeant sgt corporal professor prof analyst adviser "
    "advisor treasurer administrator coordinator correspondent reporter journalist author actor "
    "actress singer researcher scientist engineer economist lawyer"
)
