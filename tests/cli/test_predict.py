from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_coref import batch
from spacy_coref.annotations.corpora import read_documents

TEXT = "Ines came. She sat."
LISTING = "1. Ines: [Ines] [She]\n"
CONLL = """\
#begin document (story); part 000
story\t0\t0\tInes\tNNP\t-
story\t0\t1\tcan't\tMD\t(7)
story\t0\t2\tshe\tPRP\t(7)

#end document
"""
CONLLU = """\
# sent_id = 1
1\tInes\tInes\tPROPN\t_\t_\t2\tnsubj\t_\tNote=kept
2\tknows\tknow\tVERB\t_\t_\t0\troot\t_\t_
3\ther\tshe\tPRON\t_\t_\t2\tobj\t_\t_
"""


def clusters_in(path):
    return [
        [[" ".join(d.words[m.start : m.end]) for m in cluster.mentions] for cluster in d.clusters]
        for d in read_documents(Path(path))
    ]


def test_a_text_file_gives_readable_clusters(fake_cli):
    result = fake_cli("predict a.txt", {"a.txt": "Ines saw Omar. She ran. She hid. They met."})
    assert result.stdout == "1. Ines: [Ines] [She]×2\n2. Omar: [Omar]\n3. They (1 + 2): [They]\n"
    assert result.stderr == ""


@pytest.mark.parametrize("text", ["", " \n", "Rain"])
def test_a_text_without_clusters_says_so(fake_cli, text):
    assert fake_cli("predict", stdin=text).stdout == "No clusters.\n"


def test_several_texts_get_headings(fake_cli):
    result = fake_cli("predict b.txt a.txt", {"a.txt": TEXT, "b.txt": ""})
    assert result.stdout == f"==> b.txt <==\nNo clusters.\n==> a.txt <==\n{LISTING}"


def test_json_has_character_offsets_and_probabilities(fake_cli):
    [record] = fake_cli("predict a.txt --json", {"a.txt": TEXT}).records()
    assert (record["source"], record["text"]) == ("a.txt", TEXT)
    assert record["clusters"] == [[[0, 4], [11, 14]]]
    assert record["coref_entities"][0]["probabilities"] == [None, 0.75]


def test_records_keep_their_other_fields_and_their_order(fake_cli):
    others = {"id": 2**70, "entities": ["x"], "version": "b", "note": "é \ud83d", "text": 5}
    records = [{"body": text, **others} for text in [TEXT, "", "Omar"] * 3]
    found = fake_cli("predict a.jsonl --field body --batch-size 2", {"a.jsonl": records}).records()
    assert [{key: record[key] for key in records[0]} for record in found] == records
    assert [record["clusters"] for record in found] == [[[[0, 4], [11, 14]]], [], [[[0, 4]]]] * 3


@pytest.mark.parametrize("suffix", ["jsonl", "conll", "conllu", "ann", "spacy"])
def test_the_output_format_follows_its_extension_and_can_be_read_back(fake_cli, suffix):
    fake_cli(f"predict a.txt -o out.{suffix}", {"a.txt": TEXT})
    assert clusters_in(f"out.{suffix}") == [[["Ines", "She"]]]


def test_split_antecedents_can_be_read_back(fake_cli):
    fake_cli("predict -o out.jsonl", stdin="Ines saw Omar. They met.")
    [document] = read_documents(Path("out.jsonl"))
    first, second, both = document.clusters
    assert both.parts == (first.id, second.id)


def test_conll_keeps_its_tokens_and_other_columns(fake_cli):
    fake_cli("predict a.conll -o out.conll", {"a.conll": CONLL})
    assert clusters_in("out.conll") == [[["Ines", "she"]]]
    before, after = (
        [line.split()[:5] for line in text.splitlines()]
        for text in (CONLL, Path("out.conll").read_text())
    )
    assert after == before


def test_a_corpus_keeps_its_tokens_in_another_format(fake_cli):
    fake_cli("predict a.conll -o out.jsonl", {"a.conll": CONLL.replace("can't", "so,so")})
    [document] = read_documents(Path("out.jsonl"))
    assert document.words == ("Ines", "so,so", "she")
    assert clusters_in("out.jsonl") == [[["Ines", "she"]]]


def test_joined_conllu_files_keep_their_columns_and_share_no_entity(fake_cli):
    result = fake_cli("predict in", {"in/a.conllu": CONLLU, "in/b.conllu": CONLLU})
    assert result.stdout.count("\tknow\tVERB\t") == result.stdout.count("Note=kept") == 2
    Path("out.conllu").write_bytes(result.stdout_bytes)
    first, second = read_documents(Path("out.conllu"))
    assert first.clusters[0].id != second.clusters[0].id
    assert clusters_in("out.conllu") == [[["Ines", "her"]]] * 2


def test_tokenised_json_lines_get_token_offsets(fake_cli):
    record = {"doc_key": "a", "sentences": [["Ines", "came"], ["She", "sat"]], "extra": 1}
    [found] = fake_cli("predict a.jsonl", {"a.jsonl": [record]}).records()
    assert found == {**record, "clusters": [[[0, 0], [2, 2]]]}


def test_a_docbin_keeps_its_other_annotation(fake_cli):
    doc = Doc(Vocab(), words=["Ines", "knows", "her"], tags=["NNP", "VBZ", "PRP"])
    fake_cli("predict a.spacy -o out.spacy", {"a.spacy": DocBin(docs=[doc]).to_bytes()})
    [found] = DocBin().from_disk("out.spacy").get_docs(Vocab())
    assert [token.tag_ for token in found] == ["NNP", "VBZ", "PRP"]
    assert [span.text for span in found.spans["coref_clusters_1"]] == ["Ines", "her"]


def test_a_brat_folder_is_copied_with_its_texts(fake_cli):
    fake_cli("predict in --output-dir out", {"in/a.txt": TEXT, "in/a.ann": ""})
    assert Path("out/a.txt").read_text() == TEXT
    assert clusters_in("out") == [[["Ines", "She"]]]


def test_a_brat_copy_does_not_replace_another_text(fake_cli):
    files = {"a.txt": TEXT, "a.ann": "", "out.txt": "mine"}
    assert "would be replaced" in fake_cli("predict a.ann -o out.ann", files, status=1).stderr
    assert Path("out.txt").read_text() == "mine"


def test_text_and_a_corpus_do_not_share_a_stream(fake_cli):
    result = fake_cli("predict a.txt a.conll", {"a.txt": TEXT, "a.conll": CONLL}, status=1)
    assert "--output-dir or --json" in result.stderr
    assert len(fake_cli("predict a.txt a.conll --json").records()) == 2


def test_the_model_options_reach_the_component(fake_cli):
    assert fake_cli("predict --threshold 0.8", stdin=TEXT).stdout == "No clusters.\n"
    nlp = batch.Model("mine", "gum", 0.5, "bf16", "nl").nlp
    settings = {"pretrained": "mine", "scheme": "gum", "threshold": 0.5, "precision": "bf16"}
    assert nlp.get_pipe_config("fake_coref").items() >= settings.items()
    assert nlp.lang == "nl"


def test_the_language_is_the_models_unless_one_is_given(fake_cli, tmp_path):
    (tmp_path / "coref.json").write_text('{"version": 1, "lang": "nl"}')
    assert batch.Model(str(tmp_path)).nlp.lang == "nl"
    assert batch.Model(str(tmp_path), lang="de").nlp.lang == "de"


def test_a_bad_model_is_reported_once_and_leaves_the_output_alone(fake_cli):
    files = {"a.txt": TEXT, "b.txt": TEXT, "out.txt": "old"}
    result = fake_cli("predict a.txt b.txt -o out.txt --model missing --lang en", files, status=1)
    assert result.stderr == "Error: There is no model 'missing'.\n"
    assert Path("out.txt").read_text() == "old"


def test_an_unknown_precision_is_refused_with_the_choices(fake_cli):
    result = fake_cli("predict --precision fp8", stdin="Ines came.", status=2)
    assert all(choice in result.stderr for choice in ("auto", "fp32", "bf16", "int8"))


@pytest.fixture
def saved_pipeline(fake_cli):
    """It has a rule of its own for "Inesx", a high threshold, and another prefix."""
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("Inesx", [{"ORTH": "Ines"}, {"ORTH": "x"}])
    nlp.add_pipe("fake_coref", config={"threshold": 0.9, "span_cluster_prefix": "mine"})
    nlp.add_pipe("sentencizer")
    nlp.to_disk("saved")
    Path("a.txt").write_text("Inesx came. She sat.")


@pytest.mark.usefixtures("saved_pipeline")
def test_a_saved_pipeline_keeps_its_tokenizer_and_settings(fake_cli):
    assert fake_cli("predict a.txt -m saved").stdout == "No clusters.\n"
    model = "-m saved --threshold 0"
    assert fake_cli(f"predict a.txt {model}").stdout == LISTING
    assert fake_cli(f"resolve a.txt {model}").stdout == "Inesx came. Ines sat."
    assert "Ines" in fake_cli(f"cast a.txt {model}").stdout
    assert "2 mentions" in fake_cli(f"render a.txt {model}").stdout
    fake_cli(f"predict a.txt -o a.conll {model}")
    assert clusters_in("a.conll") == [[["Ines", "She"]]]


@pytest.mark.usefixtures("saved_pipeline")
def test_a_language_replaces_only_the_saved_tokenizer(fake_cli):
    assert fake_cli("predict a.txt -m saved --lang en").stdout == "No clusters.\n"
    assert fake_cli("predict a.txt -m saved --lang en --threshold 0").stdout == "1. She: [She]\n"


@pytest.mark.usefixtures("saved_pipeline")
def test_a_component_whose_code_is_missing_is_left_out_with_a_warning(fake_cli):
    config = Path("saved/config.cfg")
    config.write_text(config.read_text().replace('factory = "sentencizer"', 'factory = "custom"'))
    result = fake_cli("predict a.txt -m saved --threshold 0")
    assert result.stdout == LISTING
    assert "Warning: saved runs without sentencizer" in result.stderr


def test_python_does_what_the_command_does(fake_cli, caplog):
    fake_cli("predict a.txt typo.txt -o command.jsonl", {"a.txt": TEXT}, status=1)
    report = batch.predict(batch.Inputs(["a.txt", "typo.txt"]), batch.Output("python.jsonl"))
    assert Path("python.jsonl").read_text() == Path("command.jsonl").read_text() != ""
    assert report.n_errors == 1
    assert "typo.txt does not exist" in caplog.text
