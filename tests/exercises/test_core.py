"""The four core exercises, against scikit-learn and brute force."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from grader.judge.cases import Trial, scored_trials
from tests.judging import SEED, graded

CORE = ["gini", "entropy", "best-split", "knn-vote"]


@pytest.mark.parametrize("exercise_id", CORE)
def test_the_reference_agrees_with_scikit_learn(catalog, exercise_id):
    exercise = catalog.exercise(exercise_id)
    oracle = exercise.function_in("oracle.py")
    for trials in scored_trials(exercise, SEED).values():
        for trial in trials:
            assert trial.compare(trial.expected, trial.answer_of(oracle)) is None


@pytest.mark.parametrize("exercise_id", CORE)
def test_five_different_solutions_earn_full_marks(sandbox, catalog, exercise_id):
    exercise = catalog.exercise(exercise_id)
    assert [graded(sandbox, exercise, each).score for each in exercise.solutions.values()] == [
        10
    ] * 6


@pytest.mark.parametrize("exercise_id", CORE)
@pytest.mark.parametrize("answer", ["0", "0.5", "1", "None", "0, 0", "[0] * len(given[-2])"])
def test_constants_earn_nothing(sandbox, catalog, exercise_id, answer):
    exercise = catalog.exercise(exercise_id)
    assert graded(sandbox, exercise, f"def {exercise.function}(*given): return {answer}").score == 0


def accepts(exercise, answer, *arguments):
    return Trial(exercise, arguments, public=True).complaint(answer) is None


@pytest.mark.parametrize(
    ("labels", "right", "wrong"),
    [
        ([0, 1, 1, 0], [[0, 1], [0, 1.9], [0.0, 3.5]], [None, [0, 2], [0, 4], [0, 0.5], [-1, 1]]),
        ([1, 1, 1, 1], [None, [None, None], [0, 2]], [[0, 4], [0, None]]),
    ],
)
def test_splits_are_judged_by_the_division(catalog, labels, right, wrong):
    table = np.array([[1.0], [2.0], [3.0], [4.0]]), np.array(labels)
    exercise = catalog.exercise("best-split")
    assert [each for each in right + wrong if accepts(exercise, each, *table)] == right


def test_a_vote_is_right_exactly_when_some_choice_of_neighbours_gives_it(catalog):
    exercise, rng = catalog.exercise("knn-vote"), np.random.default_rng(0)
    for _ in range(300):
        # 0.1 + 0.2 and 0.3 differ as floats, and must still tie.
        X = rng.choice([0.1, 0.3, 0.1 + 0.2, -0.3, 0.7], (7, 1))
        y, k = rng.integers(4, size=7), int(rng.integers(1, 8))
        distance = np.abs(X[:, 0]).round(9)
        winners = set()
        for rows in map(list, combinations(range(7), k)):
            if sorted(distance[rows]) == sorted(distance)[:k]:
                votes = Counter(y[rows].tolist())
                winners |= {label for label in votes if votes[label] == max(votes.values())}
        accepted = {c for c in range(5) if accepts(exercise, [c], X, y, np.zeros((1, 1)), k)}
        assert accepted == winners
