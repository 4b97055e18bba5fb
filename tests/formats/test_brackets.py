from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of


def test_a_case_may_have_lines_and_paragraphs(save, quoted):
    (case,) = read_brackets(save("a.txt", "News [p] [Ines|1] won[br][She|1] wept"))
    assert text_of(case) == "News\n\nInes won\nShe wept"
    assert quoted(case) == [["Ines", "She"]]


def test_what_only_looks_like_a_break_is_text(save, quoted):
    (case,) = read_brackets(save("a.txt", r"[p|1] and [br|2] print \n or ¶"))
    assert text_of(case) == r"p and br print \n or ¶"
    assert quoted(case) == [["p"], ["br"]]
