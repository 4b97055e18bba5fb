import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.formats.spacing import text_of
from spacy_coref.lang.en.names import FEMININE
from spacy_coref.training.augment.english import make_english_augmenter
from spacy_coref.training.corpus import make_excerpts
from spacy_coref.training.excerpts import cover, select_words
from spacy_coref.training.schedule import make_batcher, make_warmup_linear


def texts(document):
    return [[document.words[m.start : m.end] for m in c.mentions] for c in document.clusters]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sets(st.integers(1, 300), min_size=1), st.integers(1, 100), st.randoms())
def test_excerpts_cover_a_text_once_and_split_no_sentence(ends, max_words, rng):
    cuts = [0, *sorted(ends)]
    parts = list(cover(cuts, max_words=max_words, rng=rng))
    assert [word for part in parts for word in part] == list(range(cuts[-1]))
    assert all(part.start in cuts for part in parts)


def test_an_excerpt_keeps_the_mentions_inside_it(tiny_corpus):
    excerpt = select_words(tiny_corpus[1], range(2, 7))
    assert texts(excerpt) == [[("his",)], [("his", "sister"), ("She",)]]


def test_swapping_genders_changes_pronouns_nouns_and_names_together(tiny_corpus):
    augment = make_english_augmenter(swap_genders=1, lower_case=0)
    [swapped] = augment([tiny_corpus[1]], random.Random(0))
    name, rest = text_of(swapped).split(" ", 1)
    assert name in FEMININE
    assert rest == "rang her brother. He thanked her."
    assert swapped.clusters == tiny_corpus[1].clusters


def test_one_text_under_two_schemes_stays_in_one_batch(tiny_corpus, overfitted, tmp_path):
    versions = [replace(d, scheme=scheme) for scheme in "ab" for d in tiny_corpus]
    write_docbin(versions, path := tmp_path / "corpus.spacy")
    batches = list(make_batcher(words=1)(make_excerpts(path)(overfitted)))
    assert [len(batch) for batch in batches] == [2] * len(tiny_corpus)


@pytest.mark.parametrize("rate", [0, 0.25, 1, 2.5])
def test_a_genres_rate_is_how_often_an_epoch_reads_it(tiny_corpus, overfitted, tmp_path, rate):
    write_docbin([replace(tiny_corpus[0], genre="news")], path := tmp_path / "corpus.spacy")
    read = make_excerpts(path, snippet_share=0, genre_rates={"news": rate})
    counts = [len(list(read(overfitted))) for _ in range(100)]
    assert all(abs(count - rate) < 1 for count in counts)
    assert sum(counts) / 100 == pytest.approx(rate, abs=0.1)


def test_the_schedule_follows_the_length_of_the_run():
    schedule = iter(make_warmup_linear(1.0, total_steps=100, warmup=0.1))
    rates = [next(schedule) for _ in range(101)]
    assert (rates[5], rates[10], rates[55], rates[100]) == (0.5, 1.0, 0.5, 0.0)
