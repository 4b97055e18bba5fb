import pytest

from spacy_coref.metrics.mention_kinds import mention_kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [("She", "pronoun"), ("US", "name"), ("the Bank of Lyon 's", "name"), ("The van", "nominal")],
)
def test_kinds_of_mention(text, kind):
    assert mention_kind(text.split()) == kind
