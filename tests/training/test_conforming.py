"""The steps that prepare other languages' corpora, in scripts/conforming.py."""

import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy

from spacy_coref.document import MultiwordToken
from spacy_coref.evaluation.responses import character_clusters
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of

conforming = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "scripts/conforming.py"))


@pytest.fixture
def read(tmp_path):
    def make(line):
        (path := tmp_path / "case.txt").write_text(line, encoding="utf-8")
        return next(read_brackets(path))

    return make


def texts(document):
    return [[text_of(document)[a:b] for a, b in own] for own in character_clusters(document)]


def test_the_default_scheme_has_no_relatives_appositions_or_singletons(read):
    line = "[El juez, [un sabio|1],|1] vio [una casa [que|2] ardía|2] y [su|1] [gato|3] huyó."
    found = conforming.as_default_scheme(read(line), {"que"})
    assert (texts(found), found.scheme) == ([["El juez, un sabio", "su"]], "ontonotes")


def test_a_mention_grows_by_a_hyphen_to_fit_a_token_but_not_by_letters(read):
    document = read("[Luc|1] rit, dit-[il|1] au [Luc|1]arne.")
    found = conforming.retokenized(document, spacy.blank("fr").tokenizer)
    assert texts(found) == [["Luc", "-il"]]
    assert text_of(found) == text_of(document)


def test_a_contraction_is_written_as_one_word(read):
    document = read("Vino de [el mar|1] y [lo|1] ama.")
    found = conforming.contracted(
        replace(document, multiword_tokens=(MultiwordToken(1, 3, "del"),))
    )
    assert (text_of(found), texts(found)) == ("Vino del mar y lo ama.", [["mar", "lo"]])


def test_spacing_and_headings_are_as_in_print(read):
    found = conforming.printed(read('[Ny sjef ||1] [Han|1] sa « ja » , " geht \' s " .'))
    found = conforming.without_heading_marks(found)
    assert text_of(found).rstrip() == 'Ny sjef\n\nHan sa «ja», "geht\'s".'
    assert texts(found) == [["Ny sjef", "Han"]]
