"""Feedback on a matrix that pairs each row of `A` with each row of `B`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import Misconception, Wrong, expect

from .distance_matrices import Matrix


def transposing(function: str) -> Misconception:
    """Declare it last, so that it transposes what any other mistake returns."""
    mistake = Misconception(
        "transposed",
        "Your matrix is the wrong way round. It has a row for each row of `A`, and a column for "
        "each row of `B`.",
    )

    @mistake.instead_of(function)
    def transposed(right: Callable[..., Matrix], *arguments: Any) -> Matrix:
        return right(*arguments).T

    return mistake


EQUAL_LENGTHS_ONLY = Misconception(
    "equal-lengths-only",
    "Your function works only when `A` and `B` have the same number of rows. Check which of the "
    "two each loop, and each side of the matrix, takes its length from.",
)


@EQUAL_LENGTHS_ONLY.fails_when
def _lengths_differ(A: Matrix, B: Matrix, *_: Any) -> bool:
    return len(A) != len(B)


def worst_entry(got: Any, expected: Matrix) -> tuple[int, int]:
    """The entry most worth working through: where the answer is farthest off, or else the first."""
    try:
        error = np.abs(expect.array(got, expected.shape) - expected)
    except Wrong:
        return 0, 0
    row, column = np.unravel_index(error.argmax(), error.shape)
    return int(row), int(column)
