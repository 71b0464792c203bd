"""The nearest-neighbour checkers accept every way to settle a tie, and nothing else."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from grader.judge.cases import Trial
from grader.judge.errors import ContentError

ORIGIN = np.zeros((1, 1))


def trial(catalog, exercise_id, distances, y, k):
    """Rows on a line, at these distances from the one query."""
    X = np.array(distances, dtype=float)[:, None]
    return Trial(catalog.exercise(exercise_id), (X, np.array(y), ORIGIN, k), public=True)


def accepted(case, answers):
    return {answer for answer in answers if not case.complaint([answer])}


def tied_tables(classes):
    """Distances, labels and k, with every lawful choice of neighbours found by brute force."""
    rng = np.random.default_rng(0)
    for _ in range(200):
        rows = int(rng.integers(1, 9))
        distance, k = rng.choice([1, 2, 4], rows), int(rng.integers(1, rows + 1))
        least = sorted(distance)[:k]
        choices = [list(c) for c in combinations(range(rows), k)]
        lawful = [each for each in choices if sorted(distance[each]) == least]
        yield distance, rng.integers(0, classes, rows), k, lawful


@pytest.mark.parametrize(("exercise_id", "power"), [("knn-vote", 0.0), ("knn-weighted", -1.0)])
def test_a_label_is_accepted_when_some_choice_of_neighbours_elects_it(catalog, exercise_id, power):
    for distance, y, k, lawful in tied_tables(classes=3):
        winners = set()
        for rows in lawful:
            totals = Counter()
            for row in rows:
                totals[y[row]] += distance[row] ** power
            winners |= {label for label in totals if totals[label] == max(totals.values())}

        assert accepted(trial(catalog, exercise_id, distance, y, k), range(4)) == winners


def test_a_mean_is_accepted_when_some_choice_of_neighbours_has_it(catalog):
    for distance, y, k, lawful in tied_tables(classes=6):
        case = trial(catalog, "knn-regression", distance, (y - 2) / 4, k)
        means = {total: (total / k - 2) / 4 for total in range(-1, 5 * k + 2)}

        assert accepted(case, means.values()) == {means[y[rows].sum()] for rows in lawful}


def test_a_mean_is_judged_among_more_choices_than_could_be_listed(catalog):
    case = trial(catalog, "knn-regression", [1] * 100, np.arange(100) * 2.0, 50)

    assert accepted(case, [49, 49.02, 49.04, 149, 149.04, 1e300, -1e300]) == {49, 49.04, 149}


def test_a_tied_mean_has_the_same_tolerance_as_any_other(catalog):
    case = trial(catalog, "knn-regression", [1, 1], [0.0, 3.0], 1)

    assert accepted(case, [2.99991, 3.00009, 3.0002, 1.5]) == {2.99991, 3.00009}


def test_targets_too_fine_for_the_checker_are_the_authors_mistake(catalog):
    with pytest.raises(ContentError, match="two decimal places"):
        trial(catalog, "knn-regression", [1, 1], [0.0, 0.123], 1).complaint([0.123])


@pytest.mark.parametrize("exercise_id", ["knn-vote", "knn-weighted", "knn-regression"])
@pytest.mark.parametrize(("gap", "right"), [(1e-10, {0, 1}), (1e-7, {0})])
def test_distances_tie_only_within_a_billionth(catalog, exercise_id, gap, right):
    assert accepted(trial(catalog, exercise_id, [1, 1 + gap], [0, 1], 1), [0, 1]) == right


def test_any_exact_match_may_decide_but_no_near_one(catalog):
    case = trial(catalog, "knn-weighted", [0, 0, 0, 0.01, 0.01], list("aabcc"), 5)

    assert accepted(case, ["a", "b", "c", 0]) == {"a", "b"}


@pytest.mark.parametrize(("far", "right"), [(2.001, {0, 1}), (2.01, {0}), (1.99, {1})])
def test_weighted_totals_tie_within_a_tenth_of_a_percent(catalog, far, right):
    assert accepted(trial(catalog, "knn-weighted", [1, far, -far], [0, 1, 1], 3), [0, 1]) == right
