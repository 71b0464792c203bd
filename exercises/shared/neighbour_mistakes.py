"""Mistakes in finding the k nearest rows, and the working that finds them.

They fit a reference with the steps `distances(X_train, query)`, `ranking(distance)` and
`nearest(distance, k)`.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Misconception, show, tie_break

Array = NDArray[Any]
Step = Callable[..., Array]

axes = {"X_train": "rows features", "y_train": "rows", "X_query": "queries features", "k": ""}

MANHATTAN_DISTANCE = Misconception(
    "manhattan-distance",
    "You add up the sizes of the differences, which is Manhattan distance. Use Euclidean distance.",
)
SUM_BEFORE_SQUARE = Misconception(
    "sum-before-square",
    "You add the differences before you square them, so they can cancel. Check your brackets.",
)
FARTHEST_NEIGHBOURS = Misconception(
    "farthest-neighbours", "You choose the farthest rows. Check which end of the order you take."
)
NEAREST_ONLY = Misconception(
    "nearest-only", "You follow the nearest row alone, whatever k is. All k neighbours count."
)
EVERY_ROW = Misconception(
    "every-row", "You use every training row, whatever k is. Only the k nearest count."
)
K_OFF_BY_ONE = Misconception(
    "k-off-by-one",
    "Your neighbours are off by one: one too many, one too few, or starting from the second "
    "nearest.",
)


@tie_break("ranking")
def later_rows_first(ranking: Step, distance: Array) -> Array:
    return len(distance) - 1 - ranking(distance[::-1])


@MANHATTAN_DISTANCE.instead_of("distances")
def _manhattan(_: Step, X_train: Array, query: Array) -> Array:
    return np.asarray(np.abs(X_train - query).sum(axis=1))


@SUM_BEFORE_SQUARE.instead_of("distances")
def _cancelling(_: Step, X_train: Array, query: Array) -> Array:
    return np.asarray(np.abs((X_train - query).sum(axis=1)))


@FARTHEST_NEIGHBOURS.instead_of("nearest")
def _farthest(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(-distance, k)


@NEAREST_ONLY.instead_of("nearest")
def _one_row(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, 1)


@EVERY_ROW.instead_of("nearest")
def _all_rows(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, len(distance))


@K_OFF_BY_ONE.instead_of("nearest")
def _one_more(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, k + 1)


@K_OFF_BY_ONE.instead_of("nearest")
def _one_fewer(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, k - 1)


@K_OFF_BY_ONE.instead_of("nearest")
def _one_fewer_but_never_none(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, max(k - 1, 1))


@K_OFF_BY_ONE.instead_of("nearest")
def _skipping_the_nearest(nearest: Step, distance: Array, k: int) -> Array:
    return nearest(distance, k + 1)[1:]


def manhattan_traps() -> Iterator[tuple[Array, Array]]:
    """Two rows and a query. The first is nearer by Euclidean distance, the second by Manhattan."""
    for diagonal, straight in [(2, 3), (3, 5), (4, 6), (4, 7), (5, 8), (5, 9)]:
        yield np.array([[diagonal, diagonal], [straight, 0.0]]), np.zeros((1, 2))


def valid(X_train: Array, y_train: Array, X_query: Array, k: int) -> bool:
    return 1 <= k <= len(X_train)


def first_wrong_query(got: Any, is_right: Callable[[int, Any], bool], queries: int) -> int:
    """The query to work through. One that differs from the reference only by a tie is not it."""
    answers = got if isinstance(got, list) and len(got) == queries else []
    for row, answer in enumerate(answers):
        if not isinstance(answer, int | float | str) or not is_right(row, answer):
            return row
    return 0


def ranking_step(X_train: Array, query: Array, distance: Array, k: int) -> str:
    order = np.argsort(distance, kind="stable")[: k + 3]
    ranked = ", ".join(f"`{show(X_train[at])}` at {distance[at]:.3g}" for at in order)
    return f"From the query `{show(query)}`, the rows in order of distance are {ranked}."
