import numpy as np

from grader.author import Wrong, case, check, expect, show

from ..shared.labels import odd_integers
from ..shared.trees import fitted, random_tree

FRUIT = {
    "feature": 0,
    "threshold": 120.0,
    "left": {"predict": "lemon"},
    "right": {
        "feature": 1,
        "threshold": 7.5,
        "left": {"predict": "apple"},
        "right": {"predict": "orange"},
    },
}


def compare(got, expected, tree, X):
    for row, label in enumerate(expect.labels(got, len(X))):
        if label != expected[row]:
            raise Wrong(
                f"For row {row} you predict {show(label)}, but its leaf says {show(expected[row])}."
            )


def labelled(rng, X, depth, labels=range(30)):
    """A tree whose leaves take the labels in turn, so that a wrong turning shows."""
    shape, supply = random_tree(rng, X, depth), iter(rng.permutation(labels).tolist() * len(X))
    return fitted(shape, X, X, lambda _: next(supply), splits=False)


def points(rng, rows, features):
    return rng.integers(-20, 20, (rows, features)).astype(float)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case(FRUIT, [[150.0, 7.0], [100.0, 8.0], [180.0, 8.0]])
    yield case(FRUIT, [[120.0, 9.0]])


@check(points=2)
def one_split(rng):
    """One split

    A root and two leaves. The root may ask about any column.
    """
    for features in (1, 3, 5):
        X = points(rng, 12, features)
        yield case(labelled(rng, X, 1), X - 0.5)


@check(points=3)
def deep_trees(rng):
    """Deep trees

    Up to eight levels, with leaves at different depths and features that are asked about again.
    """
    for depth, features in ((2, 2), (4, 3), (8, 4)):
        X = points(rng, 30, features)
        yield case(labelled(rng, X, depth), X - 0.5)


@check(points=2, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Rows of real measurements, some of which equal a threshold.
    """
    X = table.sample(rng, 40).X
    yield case(labelled(rng, X, 4), X)


@check(points=1, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name. Return the labels themselves, whole.
    """
    for names in (["ox", "cat", "zebra"], odd_integers(rng, 3)):
        X = points(rng, 12, 2)
        yield case(labelled(rng, X, 3, names), X - 0.5)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    A tree that is one leaf, a single row, and a threshold, feature and label that are all 0.
    """
    X = points(rng, 3, 2)
    yield case({"predict": int(rng.integers(1, 9))}, X)
    zeros = {"feature": 0, "threshold": 0.0, "left": {"predict": 0}, "right": {"predict": 1}}
    yield case(zeros, [[-1.0, X[0, 0]]])
    yield case(zeros, [[1e-6, X[0, 0]], [0.0, X[0, 1]]])
