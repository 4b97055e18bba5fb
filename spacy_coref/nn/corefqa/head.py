"""CorefQA's head (Wu et al. 2020): the weights that propose mentions and that score answers."""

from torch import nn

from spacy_coref.nn.corefqa.answer_scorer import AnswerScorer
from spacy_coref.nn.mention_proposer import MentionProposer


class QuestionAnswerer(nn.Module):
    def __init__(
        self,
        *,
        finder: MentionProposer,
        scorer: AnswerScorer,
        n_windows: int | None,
        n_echoes: int,
        n_answers: int,
        n_questions: int | None,
    ) -> None:
        super().__init__()
        self.finder = finder
        self.scorer = scorer
        self.n_windows = n_windows  # for each question
        self.n_echoes = n_echoes  # further windows, where a word of the mention was last used
        self.n_answers = n_answers  # that each question keeps
        self.n_questions = n_questions  # in each update
