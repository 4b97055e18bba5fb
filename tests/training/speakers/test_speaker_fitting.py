import numpy as np

from spacy_coref.decoding.dialogue.scene import Scene, SceneTurn
from spacy_coref.training.speakers.fitting import Cases, fit
from spacy_coref.training.speakers.hiding import hide_names


def test_a_clue_is_learnt_and_reaches_the_turns_around_it():
    def scene(waver):
        features = [{"waves": 1.0} if party == waver else {} for party in range(2)]
        turns = [SceneTurn((0, 0), ["any"], own) for own in ([{}, {}], features)]
        return Scene([0, 1], [[], []], turns)

    cases = Cases(quotations=[(["tagged"], True), (["no stop"], False)] * 6)
    for waver in [0, 1] * 6:
        right = np.zeros((2, 2, 2))
        right[0, 0, waver] = right[0, 1, 1 - waver] = -np.inf
        cases.scenes.append((scene(waver), right))
    scorer = fit(cases)
    assert (scorer.states(scene(1)).sum(2)[[0, 1], [0, 1]] > 0.8).all()
    assert scorer.is_speech(["tagged"], (0, 0))
    assert not scorer.is_speech(["no stop"], (0, 0))


def test_a_hidden_tag_leaves_the_text_and_stays_as_a_label():
    exercise = hide_names('"Come in," said Ines.\n\n"Not yet," Omar said.\n\n' * 10, seed=0)
    assert [clue.name for clue in exercise.clues] == ["Ines", "Omar"] * 10
    assert 0 < exercise.text.count('"Come in."') == 10 - exercise.text.count("Ines")
    assert all(exercise.text[clue.character] in "nt" for clue in exercise.clues)
