import random

import pytest
import spacy
from spacy.tokens import Doc

from spacy_coref.document import CorefError
from spacy_coref.pipeline.long_runs import check_runs, check_token_lengths, tokenise


@pytest.fixture(scope="module")
def tokenizer():
    return spacy.blank("en").tokenizer


@pytest.mark.parametrize("unit", ["=", "a:", "'s"])
def test_the_tokenizer_sees_a_long_run_only_in_short_pieces(tokenizer, unit):
    lengths = []

    def spy(text):
        lengths.append(len(text))
        return Doc(tokenizer.vocab, words=[text], spaces=[False])

    assert tokenise(unit * 20_000, spy).text == unit * 20_000
    assert max(lengths) < 110


@pytest.mark.parametrize("run", ["=" * 1000, "a" * 6000, "-" * 999])
def test_the_tokens_are_spacys(tokenizer, run):
    text = f"Ines can't.  {run}\nShe sat. "
    assert [t.text_with_ws for t in tokenise(text, tokenizer)] == [
        t.text_with_ws for t in tokenizer(text)
    ]


def test_no_character_changes(tokenizer):
    choose = random.Random(0)
    for _ in range(10):
        runs = ("".join(choose.choices("ab1,=_我。", k=choose.randrange(2000))) for _ in range(3))
        text = "".join(run + choose.choice(["", " ", "  ", "\n"]) for run in runs)
        assert tokenise(text, tokenizer).text == text


def test_chinese_without_spaces_is_no_data_dump(tokenizer):
    text = "她卖了车。" * 101_000
    check_runs(text, "a.txt")
    check_token_lengths(tokenise(text, tokenizer))


def test_the_component_refuses_a_data_dump(make_tiny):
    nlp, _ = make_tiny()
    doc = Doc(nlp.vocab, words=["Ines", "12,7," * 400_000, "She"])
    with pytest.raises(CorefError, match=r"around character 5 .* may hold up to 500,000"):
        nlp(doc)
