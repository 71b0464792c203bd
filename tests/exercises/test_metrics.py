"""The metrics exercises' conventions, and what their checker says."""

import pytest

from tests.exercises.complaints import complaint

TARGETS = ([3.0, 5.0, 2.0, 8.0], [2.0, 5.0, 4.0, 3.0])


@pytest.mark.parametrize(
    ("got", "arguments"),
    [
        ([0.625, 0.6667, 0.5], ([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 1, 0, 0, 0], 1)),
        ([1, 0, 0], (["cat"], ["cat"], "zebra")),
        ([0.5, 1, 1], ([0, 1], [2, 1], 1)),
    ],
)
def test_classification_conventions(catalog, got, arguments):
    assert complaint(catalog, "classification-metrics", got, *arguments) is None


def test_four_places_are_enough(catalog):
    assert complaint(catalog, "regression-metrics", [2, 7.5, 2.7386], *TARGETS) is None


@pytest.mark.parametrize(
    ("got", "said"),
    [
        ([2, 7.5, 2.74], "Your `rmse` is 2.74, but it should be 2.73861."),
        ([2, float("nan"), 2.7386], "Your `mse` is NaN"),
        ([2, 7.5], "Return 3 values, `(mae, mse, rmse)`."),
        ({"mae": 2, "mse": 7.5, "rmse": 2.7386}, "Your function returned a dict."),
    ],
)
def test_the_value_that_is_off_is_named(catalog, got, said):
    assert said in complaint(catalog, "regression-metrics", got, *TARGETS)
