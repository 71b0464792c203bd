import numpy as np

from grader.author import case, check

from ..shared.distance_matrices import two_tables


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([[1.0, 5.0]], [[4.0, 1.0]], 3)
    yield case([[0.0, 0.0], [1.0, 5.0]], [[4.0, 1.0], [3.0, 4.0], [1.0, 5.0]], 1)
    yield case([[0.0, 0.0], [1.0, 5.0]], [[4.0, 1.0], [3.0, 4.0]], 2)


@check(points=2)
def euclidean(rng):
    """Euclidean distance

    With p = 2, between tables of the same length and of different lengths.
    """
    for shape in ((4, 4, 2), (3, 7, 5), (9, 2, 3)):
        yield case(*two_tables(rng, *shape), 2)


@check(points=2)
def manhattan(rng):
    """Manhattan distance

    With p = 1, where differences of opposite signs must not cancel.
    """
    for shape in ((3, 3, 3), (6, 4, 2)):
        yield case(*two_tables(rng, *shape), 1)


@check(points=2)
def other_powers(rng):
    """Other powers

    With p up to 10, odd, even and fractional.
    """
    for p in (3, 4, 10, 1.5, round(rng.uniform(2.1, 2.9), 2)):
        yield case(*two_tables(rng, 4, 5, 3), p)


@check(points=2, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Unscaled measurements, with some rows in both tables.
    """
    X = table.sample(rng, 16).X
    for p in (1, 2, 3):
        yield case(X[:8], X[6:], p)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One row, one feature, and a table against itself. The result is always a matrix.
    """
    for shape in ((1, 1, 3), (1, 4, 2), (4, 1, 2), (3, 2, 1)):
        yield case(*two_tables(rng, *shape), 2)
    A = np.vstack(two_tables(rng, 2, 2, 4))
    yield case(A, A, 2)
