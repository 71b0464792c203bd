import numpy as np

from grader.author import case, check

from ..shared.tree_flaws import reject
from ..shared.tree_growth import Rules, growth_of
from ..shared.tree_tables import waves


def compare(got, expected, X, y, max_depth, min_leaf):
    reject(growth_of(got, X, y, Rules(max_depth, min_leaf, regression=True)).flaw)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X, y = [[1.0], [2.0], [3.0], [4.0], [5.0]], [1.0, 3.0, 5.0, 9.0, 22.0]
    yield case(X, y, 1, 1)
    yield case(X, y, 2, 2)


@check(points=2)
def one_split(rng):
    """One split

    With `max_depth` 1 the tree is the best split and two leaves, each with its mean.
    """
    for rows, features in ((7, 1), (9, 2), (12, 3), (16, 3)):
        yield case(*waves(rng, rows, features), 1, 1)


@check(points=2)
def deeper_trees(rng):
    """Deeper trees

    Each side is split again on its own rows, down to the depth limit or to single rows. Targets
    may be fractions.
    """
    for rows, features, max_depth in ((16, 1, 2), (24, 3, 3), (12, 2, 20)):
        yield case(*waves(rng, rows, features), max_depth, 1)
    X, y = waves(rng, 10, 2)
    yield case(X, np.round(0.5 + y / 50, 3), 2, 1)


@check(points=2)
def smallest_leaves(rng):
    """The smallest leaves

    The best split among those that leave `min_leaf` rows or more on both sides.
    """
    for rows, features, min_leaf in ((12, 1, 2), (18, 2, 3), (8, 2, 4)):
        X, y = waves(rng, rows, features)
        y[X[:, 0].argmax()] += 90  # an outlier, which the best split of all would set apart
        yield case(X, y, 20, min_leaf)


@check(points=2, tables=["diabetes"])
def diabetes(rng, table):
    """The diabetes table

    Real patients' measurements, in which many values repeat.
    """
    for rows, max_depth, min_leaf in ((40, 3, 4), (20, 2, 1)):
        sample = table.sample(rng, rows)
        yield case(sample.X[:, :6], sample.y.astype(float), max_depth, min_leaf)


@check(points=1, edge=True)
def nothing_to_split(rng):
    """Nothing to split

    One row, equal targets, a `max_depth` of 0, equal rows, and too few rows for two leaves.
    """
    X, y = waves(rng, 5, 2)
    yield case(X[:1], y[:1], 3, 1)
    yield case(X, np.full(5, y[0]), 3, 1)
    yield case(X, y, 0, 1)
    yield case(X[[0] * 5], y, 3, 1)
    yield case(X, y, 3, 3)
