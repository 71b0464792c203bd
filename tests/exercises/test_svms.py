"""The checkers of the exercises on support vector machines."""

import numpy as np
import pytest

from grader.judge.cases import Trial, scored_trials

TWO_ROWS = np.array([[0.0], [2.0]]), np.array([-1, 1])


@pytest.mark.parametrize(
    ("support", "complaint"),
    [
        ([0, 1], None),
        ([1.0, 0.0], None),
        ([2, 1, 0], None),
        ([0], "Row 1 is a support vector too"),
        ([0, 1, 3], "You list row 3"),
        ([0, 1, 1], "more than once"),
        ([0, 1, -1], "whole number from 0 to 3"),
        ([True, True, False, False], "flat list of row numbers"),
        ([[0, 1]], "flat list of row numbers"),
    ],
)
def test_support_vectors_come_in_any_order_with_slack_at_the_margin(catalog, support, complaint):
    X = np.array([[-1.0], [1 + 1e-12], [1.0005], [1.002]])
    arguments = X, np.array([-1, 1, 1, 1]), np.array([50.0]), 0.0
    found = Trial(catalog.exercise("svm-margin"), arguments, public=True).complaint([1.0, support])

    assert complaint in found.message if complaint else found is None


@pytest.mark.parametrize(
    ("plane", "right"),
    [
        ([[1.02], -1.02], True),
        ([[1.03], -1.03], False),
        ([[1.0], 1.0], False),
        ([[1e300], -1e300], False),
        ([1.0, -1.0], False),
    ],
)
def test_a_plane_may_cost_a_twentieth_more_than_the_best(catalog, plane, right):
    trial = Trial(catalog.exercise("svm-train"), (*TWO_ROWS, 1.0), public=True)

    assert (trial.complaint(plane) is None) == right


def test_every_best_bias_is_accepted(catalog):
    """With so small a C both rows pay, and b only moves the loss from one to the other."""
    trial = Trial(catalog.exercise("svm-train"), (*TWO_ROWS, 0.1), public=True)

    assert [trial.complaint([[0.2], b]) for b in (-1.0, 0.0, 0.6)] == [None] * 3


def test_the_reference_is_the_optimum_and_the_taught_method_has_room_to_spare(catalog):
    exercise = catalog.exercise("svm-train")
    objective = exercise.module("checks.py").objective
    oracle, taught = map(exercise.function_in, ("oracle.py", "samples/loops.py"))
    for trials in scored_trials(exercise, "1").values():
        for trial in trials:
            least, independent, descended = (
                objective(*trial.arguments, np.array(w), b)
                for w, b in map(trial.answer_of, (exercise.reference, oracle, taught))
            )

            assert least == pytest.approx(independent, rel=1e-3)
            assert descended < 1.025 * least


def test_a_large_kernel_value_is_held_to_a_millionth(catalog):
    arguments = np.array([[10.0]]), np.array([[10.0]]), "polynomial", 1.0, 5, 0.0
    trial = Trial(catalog.exercise("kernels"), arguments, public=True)

    assert trial.complaint([[1e10 + 1e3]]) is None
    assert trial.complaint([[1e10 + 1e5]])
