import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, odd_integers
from ..shared.tree_tables import bands
from .lawful import ROWS_TO_LEARN_FROM, judge, true_labels


def compare(got, expected, X, y, X_query, n_trees, max_depth, seed):
    judge(got, X, y, X_query, n_trees, max_depth)


def forest_case(rng, X, y, rows, n_trees, max_depth):
    """The rows after the first `rows` are the queries."""
    return case(X[:rows], y[:rows], X[rows:], n_trees, max_depth, int(rng.integers(1000)))


def two_clouds(rng, rows):
    """Nine features that each tell a little of the same story: hard for a tree, easy for a vote."""
    X = np.round(np.resize([-0.8, 0.8], (rows, 1)) + rng.normal(0, 1, (rows, 9)), 2)
    return X, true_labels(X)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X = np.array(
        [[1, 5, 2, 7], [2, 6, 1, 3], [3, 4, 6, 8], [7, 1, 5, 2], [8, 3, 9, 4], [9, 2, 4, 1]]
    )
    yield case(X * 1.0, [0, 0, 0, 1, 1, 1], [[2.0, 5.0, 7.0, 6.0], [8.0, 1.0, 8.0, 2.0]], 3, 2, 1)


@check(points=1.5)
def one_feature(rng):
    """One feature

    With one column there is nothing to draw but rows. Each tree has a bootstrap sample of its own.
    """
    yield forest_case(rng, *bands(rng, 30, 1, 5), 10, 30, 1)
    yield forest_case(rng, *bands(rng, 40, 1, 6), 16, 7, 2)


@check(points=1.5)
def stumps(rng):
    """Trees of one split

    Each root takes the best split among its candidates, and every feature has the same chance.
    """
    X, _ = bands(rng, 24, 9, 2)
    telling = X[:, rng.integers(9)]
    y = np.argsort(np.argsort(telling)) // 8
    yield forest_case(rng, X, y, 16, 30, 1)
    yield forest_case(rng, *bands(rng, 36, 5, 5), 16, 7, 1)


@check(points=2)
def fresh_candidates(rng):
    """Fresh candidates at each split

    Deeper trees, in which every node draws its own features.
    """
    yield forest_case(rng, *bands(rng, 28, 9, 5), 16, 5, 3)
    yield forest_case(rng, *bands(rng, 22, 16, 4), 12, 4, 20)


@check(points=1.5, tables=["wine", "breast-cancer"])
def real_tables(rng, table):
    """Real tables

    Rows of real measurements, with 13 and 30 features.
    """
    table = table.sample(rng, 42)
    yield forest_case(rng, table.X, np.unique(table.y, return_inverse=True)[1], 30, 6, 3)


@check(points=1.5)
def held_out_rows(rng):
    """Accuracy on new rows

    The forest must label rows that it has never seen.
    """
    yield forest_case(rng, *two_clouds(rng, ROWS_TO_LEARN_FROM + 100), ROWS_TO_LEARN_FROM, 15, 2)
    yield forest_case(rng, *bands(rng, 28, 9, 5), 16, 5, 2)


@check(points=1, edge=True)
def extremes(rng):
    """Any labels, and extremes

    Labels that are words or any integers, one tree, one row, and columns that separate nothing.
    """
    X, y = bands(rng, 16, 4, 3)
    yield forest_case(rng, X, np.array(WORDS)[y], 12, 2, 2)
    yield forest_case(rng, X, odd_integers(rng, 3)[y], 12, 1, 2)
    yield forest_case(rng, X[:2], y[:2], 1, 2, 2)
    yield forest_case(rng, X[[0] * 13], y[:13], 12, 2, 2)
