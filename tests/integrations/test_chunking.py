import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_coref.document import CorefError
from spacy_coref.integrations import extra
from spacy_coref.integrations.chunking import Chunker, Source

TEXT = "Ines sold the van. She missed it."
EVERY_EDIT = {"min_probability": 0}


def by_sentence(number, text):
    return [(number, f"{part}.") for part in text.rstrip(".").split(". ")]


def test_a_chunk_gets_its_offsets_and_the_names_that_it_lacks(model):
    sources = [Source(TEXT, {}), Source("Omar rang his sister. She thanked him.", {})]
    first, second = Chunker(model).split(sources, by_sentence)
    assert [chunk.metadata for chunk in first] == [
        {"source_start": 0, "source_end": 18},
        {"source_start": 19, "source_end": 33, "refers_to": "Ines; the van"},
    ]
    assert (second[1].piece, second[1].names) == (1, ["his sister", "Omar"])


def test_rewritten_chunks_point_to_the_source(model):
    ((_, chunk),) = Chunker(model, rewrite=EVERY_EDIT).split([Source(TEXT, {})], by_sentence)
    assert (chunk.text, chunk.place, chunk.names) == ("Ines missed the van.", (19, 33), [])


def test_an_entity_that_rewriting_left_is_still_listed(model):
    chunker = Chunker(model, rewrite=EVERY_EDIT | {"first_in_sentence": True})
    ((_, chunk),) = chunker.split([Source(TEXT, {})], by_sentence)
    assert chunk.named_text == "Ines missed it.\n\nthe van"


def test_a_name_that_the_splitter_cut_in_two_is_still_listed(model):
    def split(number, text):
        return [(number, part) for part in text.partition(" the van.")[2].partition("van")]

    ((first, *_),) = Chunker(model, rewrite=EVERY_EDIT).split([Source(TEXT, {})], split)
    assert (first.text, first.names) == (" Ines missed the ", ["the van"])


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.md", "**Ines** sold the *van*. She missed it."),
        ("a.html", "<p><b>Ines</b> sold the <i>van</i>. She missed it."),
    ],
)
def test_markup_follows_the_name_of_the_file(model, file, text):
    ((_, chunk),) = Chunker(model).split([Source(text, {"source": file})], by_sentence)
    assert chunk.names == ["Ines", "the van"]


def test_a_page_whose_loader_took_out_the_tags_is_plain_text(model):
    assert Chunker(model)._text(Source("If a<b, it is.", {"source": "a.html"}), 1).markup == "none"


def test_a_reworded_chunk_is_kept_with_a_warning(model):
    with pytest.warns(UserWarning, match="a.txt: 1 of 1 chunks"):
        ((chunk,),) = Chunker(model).split(
            [Source(TEXT, {"source": "a.txt"})], lambda *_: [(None, "A sale")]
        )
    assert (chunk.text, chunk.metadata) == ("A sale", {})


def test_threads_share_a_model(model):
    def names(_):
        return Chunker(model).split([Source(TEXT, {})], by_sentence)[0][1].names

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(names, range(8))) == [["Ines", "the van"]] * 8


def test_the_version_follows_the_weights(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    assert Chunker(str(copy)).version == Chunker(model).version
    next(copy.rglob("head.safetensors")).write_bytes(b"trained further")
    assert Chunker(str(copy)).version != Chunker(model).version


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "nowhere"}, "No model is named"),
        ({"markup": "rst"}, "no markup"),
        ({"rewrite": {"bracket": True}}, "options of resolve"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, message):
    with pytest.raises(CorefError, match=message):
        Chunker(**settings)


def test_a_missing_framework_names_its_extra():
    with pytest.raises(ModuleNotFoundError, match=r"with \[haystack\] added"), extra("haystack"):
        import no_such_framework  # noqa: F401
