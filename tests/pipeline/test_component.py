"""How the component lives in a pipeline. The tiny model is enough for this."""

import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_coref.document import CorefError

VAN = "Ines sold the van. She missed it."
VAN_CLUSTERS = [["Ines", "She"], ["the van", "it"]]
TEXTS = [VAN, "", "Omar rang his sister. She thanked him.", " ", "The rowers lost an oar, " * 40]


def load(folder, **settings):
    return spacy.load(folder, config={"components": {"neural_coref": settings}})


def test_a_text_gives_the_same_clusters_alone_and_in_a_batch(saved_tiny, precision, linked):
    nlp = load(saved_tiny, precision=precision)
    docs = list(nlp.pipe(TEXTS * 10))
    assert [doc.text for doc in docs] == TEXTS * 10
    assert [linked(doc) for doc in docs] == [linked(nlp(text)) for text in TEXTS] * 10


def test_a_batch_of_empty_texts_has_no_clusters(overfitted):
    assert [dict(doc.spans) for doc in overfitted.pipe(["", " ", "\n"])] == [{}] * 3


def test_a_second_run_leaves_no_stale_keys(overfitted, linked):
    doc = overfitted(VAN)
    doc.spans["coref_clusters_9"] = [doc[0:1]]
    doc.spans["mine"] = [doc[1:2]]
    assert linked(overfitted(doc)) == VAN_CLUSTERS
    assert set(doc.spans) == {"coref_clusters_1", "coref_clusters_2", "mine"}


def test_the_prefix_names_the_groups(saved_tiny):
    assert list(load(saved_tiny, span_cluster_prefix="chain")(VAN).spans) == ["chain_1", "chain_2"]


def test_only_the_users_own_mentions_are_clustered(saved_tiny, linked):
    nlp = load(saved_tiny, mentions_key="mine")
    doc = nlp.make_doc(VAN)
    with pytest.raises(CorefError, match="no such span group"):
        nlp(doc)
    doc.spans["mine"] = [doc[5:6], doc[0:1], doc[0:1]]
    assert linked(nlp(doc)) == [["Ines", "She"]]
    doc.spans["mine"] = []
    assert linked(nlp(doc)) == []


@pytest.mark.parametrize("user_data", [False, True])
def test_clusters_survive_and_nothing_else_is_left_on_the_doc(overfitted, linked, user_data):
    doc, vocab = overfitted(VAN), overfitted.vocab
    data = DocBin(docs=[doc], store_user_data=user_data).to_bytes()
    copies = [
        next(DocBin().from_bytes(data).get_docs(vocab)),
        Doc(vocab).from_bytes(doc.to_bytes()),
        Doc(vocab).from_json(doc.to_json()),
    ]
    assert [linked(copy) for copy in copies] == [VAN_CLUSTERS] * 3
    assert [type(value) for value in doc.user_data.values()] == [int]
    assert not doc.tensor.size


def test_clusters_outlive_the_last_other_reference_to_their_doc(overfitted):
    clusters = overfitted(VAN)._.coref.clusters
    gc.collect()
    assert [cluster.main.text for cluster in clusters] == ["Ines", "the van"]


def test_it_works_inside_and_after_a_memory_zone(saved_tiny, linked):
    nlp = spacy.load(saved_tiny)
    with nlp.memory_zone():
        assert linked(nlp(VAN)) == VAN_CLUSTERS
    assert linked(nlp(VAN)) == VAN_CLUSTERS


def test_four_threads_agree_even_on_first_use(saved_tiny, precision, linked):
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": str(saved_tiny), "precision": precision})
    with ThreadPoolExecutor(4) as pool:
        found = [linked(doc) for doc in pool.map(nlp, TEXTS * 4)]
    assert found == [linked(nlp(text)) for text in TEXTS] * 4


@pytest.mark.parametrize(
    ("method", "setting"), [("fork", "bf16"), ("fork", "auto"), ("spawn", "auto")]
)
def test_two_processes_equal_one(saved_tiny, tmp_path, method, setting):
    script = tmp_path / "main.py"
    script.write_text(
        f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    config = {{"components.neural_coref.precision": {setting!r}}}
    nlp = spacy.load({str(saved_tiny)!r}, config=config)
    list(nlp.pipe({TEXTS!r} * 10))  # starts every kind of thread pool
    one = [doc._.coref.to_json()["clusters"] for doc in nlp.pipe({TEXTS!r})]
    docs = nlp.pipe({TEXTS!r}, n_process=2, batch_size=2)
    print(any(one) and one == [doc._.coref.to_json()["clusters"] for doc in docs])
"""
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=90)
    assert result.stdout == "True\n", result.stderr
