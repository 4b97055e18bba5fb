import json

import pytest
from thinc.api import Adam

from spacy_coref.document import CorefError
from spacy_coref.formats.squad import Paragraph, read_squad
from spacy_coref.training.questions import make_questions

TEXT = "Zoë sold the van. Omar rang his sister."
QUESTIONS = [
    ("What was sold?", [(9, 16)]),
    ("Who is named?", [(0, 3), (18, 22)]),  # Quoref has answers of several spans
    ("Who rowed?", []),  # and SQuAD 2 has questions with none
]


def squad(questions=QUESTIONS):
    qas = [
        {
            "question": text,
            "answers": [{"answer_start": a, "text": TEXT[a:b]} for a, b in spans * 2],
        }
        for text, spans in questions
    ]
    data = {"data": [{"paragraphs": [{"context": TEXT, "qas": qas}]}]}
    return json.dumps(data, ensure_ascii=False, indent=1)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "questions.json").write_text(squad(), encoding="utf-8")
    return path


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_file_is_read_with_each_answer_once(path, encoding, newline):
    path.write_text(squad(), encoding=encoding, newline=newline)
    assert list(read_squad(path)) == [Paragraph(TEXT, QUESTIONS)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (squad().replace('"answer_start": 9', '"answer_start": 8').encode(), "not at character 8"),
        (squad().replace('_start": 9', '_start": "9"').encode(), "not at character '9'"),
        (squad().replace("Who rowed?", " ").encode(), "is empty"),
        (squad().encode("cp1252"), "not UTF-8"),
        (squad().replace('"answers"', '"other"').encode(), "SQuAD's format"),
        (squad().replace('"Who rowed?"', "null").encode(), "SQuAD's format"),
        (squad()[:-9].encode(), "SQuAD's format"),
        (b"[]", "SQuAD's format"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(path, content, message):
    path.write_bytes(content)
    with pytest.raises(CorefError, match=message):
        list(read_squad(path))


def test_corefqa_learns_the_answers(make_tiny, reader_block, path):
    nlp, _ = make_tiny(model=reader_block)
    examples, optimizer = list(make_questions(path.parent)(nlp)), Adam(0.01)
    losses = [nlp.update(examples, sgd=optimizer)["neural_coref"] for _ in range(60)]
    assert losses[-1] < losses[0] / 10


def test_an_answer_that_is_too_wide_gets_a_warning(make_tiny, reader_block, path):
    nlp, _ = make_tiny(model=reader_block | {"max_span_width": 1})
    path.rename(path.with_suffix(".JSON"))
    with pytest.warns(UserWarning, match="teach nothing"):
        nlp.update(list(make_questions(path.parent)(nlp)))


def test_the_span_ranker_refuses_questions(make_tiny, path):
    nlp, _ = make_tiny()
    with pytest.raises(CorefError, match="can train on questions"):
        nlp.update(list(make_questions(path)(nlp)))
