import gc

import pytest

from spacy_coref.storage.garbage_collector import collector_paused


@pytest.mark.parametrize("enabled", [True, False])
def test_the_collector_is_left_as_it_was_even_after_an_error(enabled, request):
    request.addfinalizer(gc.enable)
    (gc.enable if enabled else gc.disable)()
    with pytest.raises(KeyError, match="False"), collector_paused():
        raise KeyError(gc.isenabled())
    assert gc.isenabled() == enabled


def test_python_still_scans_lasting_objects_again_and_again_unless_it_is_paused():
    def count_scans():
        before = sum(generation["collections"] for generation in gc.get_stats())
        lasting = [[] for _ in range(50_000)]
        return sum(generation["collections"] for generation in gc.get_stats()) - before, lasting

    assert count_scans()[0] > 1
    with collector_paused():
        assert count_scans()[0] == 0
