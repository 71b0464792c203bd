"""Training rows and queries, for the exercises on nearest neighbours."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Case, Table, case, check

from .labels import WORDS, Rng, mixed, odd_integers

Rows = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]  # X_train, y_train, X_query


def clouds(rng: Rng, classes: int, rows: int, queries: int, features: int) -> Rows:
    """Classes that overlap, so that votes are close."""
    y = mixed(rng, range(classes), rows)
    centres = rng.normal(0, 1, (classes, features))
    X = np.round(centres[y] + rng.normal(0, 2, (rows, features)), 2)
    return X, y, np.round(rng.normal(0, 2, (queries, features)), 2)


def balanced(rng: Rng, rows: int, queries: int, features: int) -> Rows:
    """Two equal classes, thoroughly mixed."""
    X, _, X_query = clouds(rng, 2, rows, queries, features)
    return X, np.arange(rows) % 2, X_query


def label_names(rng: Rng) -> tuple[NDArray[Any], NDArray[Any]]:
    """Two ways to name three classes: words of different lengths, and integers with gaps."""
    return np.array([WORDS[0], "ox", "zebra"]), odd_integers(rng, 3)


@check(points=2)
def many_classes(rng: Rng) -> Iterator[Case]:
    """Three or more classes

    The winner has the most votes, which may be fewer than half.
    """
    for classes, k in ((3, 4), (5, 7), (12, 9)):
        yield case(*clouds(rng, classes, 40, 12, 3), k)


@check(points=2, tables=["iris", "wine", "fruit"])
def tables(rng: Rng, table: Table) -> Iterator[Case]:
    """Tables of measurements

    Unscaled measurements, with ties in distance. Any resolution of a tie is right.
    """
    table = table.sample(rng, 75)
    y = np.unique(table.y, return_inverse=True)[1]
    yield case(table.X[:60], y[:60], table.X[60:], 5)
