"""Streams under made-up scores, so that each case is sure to arise."""

from dataclasses import dataclass

import numpy as np
import spacy
from spacy.matcher import Matcher

from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.models.contract import Outcome, Ranking
from spacy_coref.models.schemes import Scheme
from spacy_coref.pipeline.long.reader import Reader
from spacy_coref.pipeline.long.stream import Stream
from spacy_coref.pipeline.settings import Settings
from spacy_coref.view import CorefView

NLP = spacy.blank("en")
MENTIONS = Matcher(NLP.vocab)
WORDS = ["Mr.", "Mrs.", "Clara", "Omar", "Vane", "She", "I"]
MENTIONS.add("mention", [[{"ORTH": {"IN": WORDS}, "OP": "+"}]], greedy="LONGEST")


class Texts(list):
    def keep(self, rows):
        return Texts(self[row] for row in rows)


@dataclass
class Ranker:
    """Links equal mentions, and the pairs in `ties`."""

    ties: set
    name = "by rule"

    def walk(self):
        return []

    def predict(self, tasks):
        [task] = tasks
        spans = sorted((start, end) for _, start, end in MENTIONS(task.doc))
        texts = Texts([*(task.memory or ()), *(task.doc[slice(*span)].text for span in spans)])
        scores = np.full((len(texts), len(texts)), -np.inf, "float32")
        for i, j in zip(*np.tril_indices(len(texts), -1), strict=True):
            scores[i, j] = 5 if texts[i] == texts[j] or (texts[i], texts[j]) in self.ties else -9
        antecedents = np.tile(np.arange(len(texts)), (len(spans), 1))
        ranking = Ranking(np.array(spans), np.ones(len(spans)), antecedents, scores[-len(spans) :])
        return Outcome([ranking], memory=texts)


def reader(ties):
    settings = Settings(
        None, None, 0.0, None, "coref_clusters", "fp32", None, 3000, make_entity_decoder()
    )
    stream = Stream(Reader(Ranker(ties), Scheme("people", 0, True), settings))
    return lambda text: {m.text: c for c in CorefView(stream(NLP(text))).clusters for m in c}


def test_a_speaker_may_say_their_own_name():
    assert len(reader(set())('"My name is Clara," said Clara.')["Clara"]) == 2


def test_an_ambiguous_name_does_not_take_an_id_to_someone_else():
    read = reader(ties := {("Mr. Vane", "Vane"), ("Vane", "Mr. Vane")})
    read("We met Vane.")
    his = read("Then Mr. Vane sat. " * 6)["Mr. Vane"].id
    ties.clear()
    ties.add(("Vane", "Mrs. Vane"))
    read("Then Mrs. Vane sat.")
    for _ in range(8):
        last = read("Then Mrs. Vane saw us. Then Vane sat.")
    assert last["Vane"].id == last["Mrs. Vane"].id != his
    assert read("Then Mr. Vane sat.")["Mr. Vane"].id == his


def test_an_entity_that_is_named_late_keeps_its_id_and_takes_the_name():
    read = reader({("Clara Vane", "She")})
    before = read("She sat. " * 13)["She"]
    after = read("It was Clara Vane.")["Clara Vane"]
    assert (after.id, after.name) == (before.id, "Clara Vane")


def test_a_speech_that_is_open_at_the_end_of_a_part_is_not_the_narrator():
    read = reader(set())
    read("I sat. " * 9)
    read('Then Clara said, "I know."')
    found = read('Then Omar said, "I was born far off.\n\n')
    assert found["I"].id == found["Omar"].id
