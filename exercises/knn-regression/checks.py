import numpy as np

from grader.author import Wrong, case, check, expect, show

from ..shared.distance_matrices import two_tables
from ..shared.neighbours import can_average, euclidean

TOLERANCE = 1e-4


def compare(got, expected, X_train, y_train, X_query, k):
    means = expect.array(got, (len(X_query),))
    for row in np.flatnonzero(np.abs(means - expected) > TOLERANCE):
        if not can_average(means[row], euclidean(X_train, X_query[row]), y_train, k, TOLERANCE):
            raise Wrong(
                f"For query row {row} you predict {show(means[row])}, but its neighbours' mean is "
                f"{show(expected[row])}."
            )


def noisy_slope(rng, rows, queries, features):
    X, X_query = two_tables(rng, rows, queries, features)
    return X, (X @ rng.normal(0, 3, features) + rng.normal(0, 5, rows)).round(2), X_query


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X = [[1.0, 0.0], [0.0, 2.0], [2.0, 2.0], [3.0, 4.0]]
    yield case(X, [10.0, 14.0, 21.0, 50.0], [[0.0, 0.0]], 3)
    yield case([[1.0], [2.0], [8.0], [9.0]], [3.0, 4.0, -1.0, 0.5], [[0.0], [7.0]], 2)


@check(points=1)
def one_neighbour(rng):
    """One neighbour

    With k = 1, each query takes the target of the row nearest by Euclidean distance.
    """
    for features in (1, 2, 6):
        yield case(*noisy_slope(rng, 20, 10, features), 1)


@check(points=3)
def several_neighbours(rng):
    """Several neighbours

    Odd and even k, with targets of either sign.
    """
    for k, features in ((2, 1), (3, 2), (4, 5), (9, 3)):
        yield case(*noisy_slope(rng, 25, 8, features), k)


@check(points=1)
def tied_rows(rng):
    """Rows that tie

    Rows on a grid, many at the same distance. Exactly k of them count, whichever you choose.
    """
    for k in (3, 10):
        X = rng.integers(0, 3, (40, 2)).astype(float)
        yield case(X, rng.normal(20, 5, 40).round(1), rng.integers(0, 5, (6, 2)) / 2, k)


@check(points=2, tables=["diabetes"])
def a_real_table(rng, table):
    """A real table

    Unscaled measurements of patients, and how far their diabetes progressed.
    """
    table = table.sample(rng, 95)
    for k in (5, 12):
        yield case(table.X[:80], table.y[:80].astype(float), table.X[80:], k)


@check(points=1, edge=True)
def integer_targets(rng):
    """Integer targets

    The targets are an array of integers, but their mean need not be whole.
    """
    for k in (3, 7):
        X, y, X_query = noisy_slope(rng, 20, 10, 3)
        yield case(X, y.astype(int), X_query, k)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One training row, k as large as the training set, and queries that are training rows.
    """
    X, y, X_query = noisy_slope(rng, 6, 2, 2)
    yield case(X[:1], y[:1], X_query[:1], 1)
    yield case(X, y, X_query, len(X))
    yield case(X, y, X, 2)
