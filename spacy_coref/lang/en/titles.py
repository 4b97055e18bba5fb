"""The titles that stand before English names."""

from spacy_coref.text.lexicon import FEMININE, MASCULINE, Title

TITLES = (
    Title("mr mister squire monsieur herr signor", "mr", MASCULINE),
    Title("mrs missus frau", "mrs", FEMININE),
    Title("miss mademoiselle", "miss", FEMININE),
    Title("master", "master", MASCULINE),
    Title("sir", "sir", MASCULINE),
    Title("lord", "lord", MASCULINE),
    Title("lady", "lady", FEMININE),
    Title("dr doctor", "doctor"),
    Title("captain capt cap'n", "captain"),
    Title("colonel col", "colonel"),
    # These go with any rank.
    Title("uncle father brother king prince duke count", gender=MASCULINE),
    Title("ms mistress madam madame dame", gender=FEMININE),
    Title("aunt mother sister queen princess duchess countess", gender=FEMININE),
    Title("cousin professor prof judge justice general major lieutenant sergeant inspector"),
    Title("reverend rev president senator governor"),
)
