"""The titles that stand before English names."""

from spacy_coref.text.lexicon import FEMININE, MASCULINE, Title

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
