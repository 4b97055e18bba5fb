import pytest
import spacy
import torch

from spacy_coref.annotations.context import DocInfo, set_info
from spacy_coref.document import CorefError
from spacy_coref.models import head
from spacy_coref.models.contract import Task
from spacy_coref.models.packing import Pack
from spacy_coref.models.schemes import Scheme

NLP = spacy.blank("en")
STAGES = {
    "coarse to fine": (head.build_coarse_to_fine(5), None),
    "nearest": (head.build_nearest(5), None),
    "higher order": (head.build_coarse_to_fine(5), head.build_higher_order(2)),
}


def make_ranker(pruner, inference=None, **settings):
    torch.manual_seed(0)
    shim = head.build_head(pruner, inference, mention_width=16, **settings).shims[0]
    shim.build(8)
    return shim.ranker


def mentions_of(ranker, lengths, genre=None):
    """Every token is a mention. A text's vectors depend on its length alone."""
    tasks = [Task(NLP("word " * n), Scheme("", 0)) for n in lengths]
    for task in tasks:
        set_info(task.doc, DocInfo(genre=genre))
    tokens = Pack(tasks, torch.device("cpu"), ranker.finder.genre_rows).tokens
    vectors = [torch.randn(n, 8, generator=torch.Generator().manual_seed(n)) for n in lengths]
    starts = torch.arange(sum(lengths))
    return ranker(torch.cat(vectors), tokens, given=torch.stack([starts, starts + 1], 1)).mentions


def link(ranker, mentions, n_linked=0):
    return ranker.linker.score(mentions, ranker.linker.prune(mentions, n_linked=n_linked))


def test_nearest_takes_the_mentions_just_before_in_the_same_text():
    ranker = make_ranker(head.build_nearest(5))
    found = link(ranker, mentions_of(ranker, [3, 100]))
    for mention, (indices, scores) in enumerate(zip(found.indices, found.scores, strict=True)):
        first = max(mention - 5, 0 if mention < 3 else 3)
        assert sorted(indices[scores.isfinite()].tolist()) == list(range(first, mention))
    assert not list(ranker.linker.pruner.parameters())


@pytest.mark.parametrize("name", STAGES)
def test_scores_do_not_depend_on_the_batch(name):
    ranker = make_ranker(*STAGES[name])
    alone, together = (link(ranker, mentions_of(ranker, n)) for n in ([70], [9, 70]))
    torch.testing.assert_close(together.scores[9:], alone.scores, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", STAGES)
def test_remembered_mentions_are_candidates_with_no_row(name):
    ranker = make_ranker(*STAGES[name])
    mentions = mentions_of(ranker, [12])
    found = link(ranker, mentions, n_linked=10)
    assert len(found) == 2 and found.indices.min() < 10
    assert len(link(ranker, mentions, n_linked=12)) == 0


def test_higher_order_is_first_order_while_its_gate_is_shut():
    ranker = make_ranker(*STAGES["higher order"])
    mentions, refiner = mentions_of(ranker, [20]), ranker.linker.inference
    refined = link(ranker, mentions).scores
    torch.nn.init.constant_(refiner.gate.bias, -100)
    shut = link(ranker, mentions).scores
    refiner.n_rounds = 0
    torch.testing.assert_close(shut, link(ranker, mentions).scores)
    assert not torch.allclose(shut, refined)


def test_a_genre_has_its_own_vector_and_others_share_one():
    ranker = make_ranker(head.build_nearest(), genres=["nw", "tc"])
    torch.nn.init.normal_(ranker.finder.genres)
    nw, tc, other, none = (mentions_of(ranker, [4], g).vectors for g in ("nw", "tc", "poem", None))
    assert torch.equal(other, none) and not torch.equal(nw, tc) and not torch.equal(nw, none)


@pytest.mark.parametrize("build", [head.build_nearest, head.build_higher_order])
def test_a_count_of_nothing_is_refused(build):
    with pytest.raises(CorefError, match="is 0"):
        build(0)
