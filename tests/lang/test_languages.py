import sys

import pytest
import spacy

from spacy_coref import lang
from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.lang import get_language
from spacy_coref.view import CorefView

FOLDER = """
from spacy_coref.lang import Language
from spacy_coref.text.lexicon import FEMININE, SPEAKER, Lexicon, PronounTable, Title

LANGUAGE = Language.from_lexicon(
    Lexicon(
        pronouns=PronounTable(
            (1, SPEAKER, "jeg", "mig", "min mit mine", "min mit mine", ""),
            (3, FEMININE, "hun", "hende", "hendes", "hendes", "sig"),
        ),
        titles=[Title("fru", "fru", FEMININE), Title("frøken frk", "frøken", FEMININE)],
    )
)
"""


@pytest.fixture
def danish(tmp_path, monkeypatch):
    (tmp_path / "da").mkdir()
    (tmp_path / "da" / "__init__.py").write_text(FOLDER, encoding="utf-8")
    monkeypatch.setattr(lang, "__path__", [str(tmp_path), *lang.__path__])
    get_language.cache_clear()
    yield spacy.blank("da")
    get_language.cache_clear()
    del sys.modules["spacy_coref.lang.da"]


def test_a_language_is_added_as_a_folder(danish):
    doc = danish("Frøken Holm kom . Jeg er her , sagde hun . Frk Holm satte sig")
    doc.spans["coref_clusters_1"] = [doc[0:2], doc[4:5], doc[9:10], doc[11:13], doc[14:15]]
    edits = CorefView(doc).resolve(brackets=True).edits
    assert [edit.replacement for edit in edits] == ["hun [Frøken Holm]"]
    [row] = cast_rows(doc)
    assert (row.name, row.other_names) == ("Frøken Holm", [])


@pytest.mark.parametrize("code", ["", "fi", "grammar"])
def test_a_language_without_a_folder_has_no_words_to_link_by(code):
    language = get_language(code)
    assert language is get_language("xx")
    assert not (language.lexicon.persons or language.lexicon.titles or language.grammar.can_replace)
