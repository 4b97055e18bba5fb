import pytest

from spacy_coref.document import Cluster, CorefError, Document, Mention
from spacy_coref.evaluation.tables import format_scores
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.metrics.parts import Group, count_parts, groups_of
from spacy_coref.metrics.reports import Rules, ScoredCorpus
from spacy_coref.metrics.resampling import Resampling

KEY = [Group({"they", "their"}, [{"Ann", "her"}, {"Bo"}])]


@pytest.mark.parametrize(
    ("response", "right", "n_found"),
    [
        (KEY, 2, 2),
        ([Group({"their"}, [{"Bo", "him"}, {"her"}])], 2, 2),
        ([Group({"they"}, [{"Ann"}, {"pier"}, {"Bo"}])], 2, 3),
        ([Group({"they"}, [{"Ann"}, {"her"}])], 1, 2),
        ([Group({"them"}, [{"Ann"}, {"Bo"}])], 0, 2),
        ([Group({"they"}, [{"Ann"}, {"Bo"}]), Group({"their"}, [{"Ann"}, {"Bo"}])], 2, 4),
        ([], 0, 0),
    ],
)
def test_each_tie_counts_once(response, right, n_found):
    assert count_parts(KEY, response) == (right, 2, right, n_found)


@pytest.fixture
def read(tmp_path):
    def read(line):
        (path := tmp_path / "case.txt").write_text(line)
        return next(read_brackets(path))

    return read


def test_a_report_has_parts_only_if_the_key_does(read):
    def report(key, response):
        return ScoredCorpus.of([(read(key), read(response))], Rules()).report(Resampling())

    split = "[Ann|1] met [Bo|2] at [noon|3]. [They|1+2] ate."
    found = report(split, split.replace("1+2", "1+2+3"))
    assert found["parts"] == pytest.approx(
        {"p": 2 / 3, "r": 1, "f": 0.8, "right": 2, "key": 2, "response": 3}
    )
    assert format_scores(found).split()[-7:] == "Parts 66.67 100.00 80.00 2 2 3".split()
    assert "parts" not in report(split.replace("1+2", "4"), split)


def test_a_part_without_a_mention_is_refused(read):
    with pytest.raises(CorefError, match="the part 2 has no mention"):
        read("[Ann|1] met Bo. [They|1+2] ate.")


def test_a_part_of_many_groups_is_gone_through_once():
    heroine = Cluster("heroine", tuple(Mention(n, n + 1) for n in range(20)))
    groups = [Cluster(str(n), (Mention(n, n + 1),), ("heroine",)) for n in range(20, 30)]
    seen = []
    found = groups_of(Document("d", ("w",) * 30, (heroine, *groups)), lambda m: seen.append(m) or m)
    assert (len(seen), count_parts(found, found)) == (30, (10, 10, 10, 10))
