import pytest

from grader.report.clustering import cluster, distances


@pytest.mark.parametrize(
    ("one", "other", "distance"),
    [
        (["a", "b", "", ""], ["a", "b", "", ""], 0),
        (["a", "b", "", ""], ["a", "c", "", ""], 0.25),
        (["a", "b", "", ""], ["a", "", "", ""], 0.5),
        (["a", "", "", ""], ["", "", "", "a"], 1),
        (["a", "b", "c", "d"], ["a", "b", "?", "?"], 0),
        (["a", "?", "", ""], ["?", "b", "", ""], 1),
    ],
)
def test_only_probes_that_both_ran_and_either_fails_count(one, other, distance):
    assert distances([one, other]).tolist() == [[0, distance], [distance, 0]]


def test_failing_everywhere_is_not_enough_to_be_alike():
    first, nearly, unrelated = cluster([list("abcdef"), list("abcdeX"), list("uvwxyz")])
    assert first == nearly != unrelated
