"""Scaling and one-hot encoding: the conventions that their prompts state, and wrong shapes."""

import numpy as np
import pytest

from grader.judge.cases import scored_trials
from tests.exercises.complaints import complaint

COLUMN = ([[1.0], [5.0]], [[2.0], [7.0]])


@pytest.mark.parametrize(
    ("got", "arguments"),
    [
        ([[[-1], [1]], [[-0.5], [2]]], (*COLUMN, "standard")),
        ([[[0], [1]], [[0.25], [1.5]]], (*COLUMN, "min-max")),
        ([[[0], [0]], [[3]]], ([[4.0], [4.0]], [[7.0]], "standard")),
    ],
)
def test_scaling_conventions(catalog, got, arguments):
    assert complaint(catalog, "scaling", got, *arguments) is None


@pytest.mark.parametrize(
    ("got", "said"),
    [
        ([[[0], [1]], [[0.25], [1]]], "Entry [1, 0] of the scaled test table is 1,"),
        ([[0, 1], [0.25, 1.5]], "The scaled training table should be an array of shape (2, 1)"),
        ([[[0], [1]]], "Return 2 values, `(train, test)`."),
    ],
)
def test_the_table_that_is_off_is_named(catalog, got, said):
    assert said in complaint(catalog, "scaling", got, *COLUMN, "min-max")


def test_a_constant_column_has_a_deviation_of_exactly_zero(catalog):
    for seed in map(str, range(20)):
        for trials in scored_trials(catalog.exercise("scaling"), seed).values():
            for X in (trial.arguments[0] for trial in trials):
                assert np.array_equal(X.std(axis=0) == 0, np.ptp(X, axis=0) == 0)


@pytest.mark.parametrize("kind", [int, float, bool])
def test_one_hot_entries_may_be_of_any_kind(catalog, kind):
    got = np.array([[0, 1], [0, 0], [1, 0]], dtype=kind).tolist()
    assert complaint(catalog, "one-hot", got, [10, 2], [10, 5, 2]) is None


def test_one_row_is_still_a_table(catalog):
    assert "shape (1, 2)" in complaint(catalog, "one-hot", [1, 0], ["a", "b"], ["a"])
