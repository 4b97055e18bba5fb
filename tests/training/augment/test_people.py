import random

import pytest

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.lang.en.names import SURNAMES
from spacy_coref.training.augment.people import recast


@pytest.mark.parametrize("title", ["Mr.", "Count", "Reverend", "Dearest"])
def test_a_title_is_not_taken_for_a_given_name(title):
    words = (title, "Vane", "lost", "his", "hat")
    document = Document("a", words, (Cluster("1", (Mention(0, 2), Mention(3, 4))),))
    first, second, *_ = recast(document, random.Random(0), swap_genders=False)
    assert first == title
    assert second in SURNAMES
