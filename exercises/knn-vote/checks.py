import numpy as np

from grader.author import Wrong, case, check, expect, show

from ..shared.labels import WORDS, mixed, odd_integers
from ..shared.neighbours import can_win, euclidean


def compare(got, expected, X_train, y_train, X_query, k):
    for row, label in enumerate(expect.labels(got, len(X_query), "query row")):
        right = expected[row]
        if label != right and not can_win(label, euclidean(X_train, X_query[row]), y_train, k):
            raise Wrong(
                f"For query row {row} you predict {show(label)}, but the vote is for {show(right)}."
            )


def clouds(rng, classes, rows, queries, features):
    """Classes that overlap, so that votes are close."""
    y = mixed(rng, range(classes), rows)
    centres = rng.normal(0, 1, (classes, features))
    X = np.round(centres[y] + rng.normal(0, 2, (rows, features)), 2)
    return X, y, np.round(rng.normal(0, 2, (queries, features)), 2)


def balanced(rng, rows, queries, features):
    """Two equal classes, thoroughly mixed."""
    X, _, X_query = clouds(rng, 2, rows, queries, features)
    return X, np.arange(rows) % 2, X_query


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([[1.0, 0.0], [0.0, 2.0], [2.0, 2.0], [3.0, 4.0]], [0, 1, 1, 0], [[0.0, 0.0]], 3)
    yield case([[1.0], [2.0], [8.0], [9.0]], [0, 0, 1, 1], [[0.0], [7.0], [3.0]], 1)


@check(points=1)
def one_neighbour(rng):
    """One neighbour

    With k = 1, each query takes the label of the row nearest by Euclidean distance.
    """
    for features in (1, 2, 6):
        yield case(*balanced(rng, 24, 16, features), 1)


@check(points=2)
def close_votes(rng):
    """Close votes

    Two classes that overlap, where one neighbour more or less changes the winner.
    """
    for k, features in ((3, 2), (3, 5), (5, 3), (7, 4)):
        yield case(*balanced(rng, 30, 24, features), k)


@check(points=2)
def many_classes(rng):
    """Three or more classes

    The winner has the most votes, which may be fewer than half.
    """
    for classes, k in ((3, 4), (5, 7), (12, 9)):
        yield case(*clouds(rng, classes, 40, 12, 3), k)


@check(points=2, tables=["iris", "wine", "fruit"])
def tables(rng, table):
    """Tables of measurements

    Unscaled measurements, with ties in distance. Any resolution of a tie is right.
    """
    table = table.sample(rng, 75)
    y = np.unique(table.y, return_inverse=True)[1]
    yield case(table.X[:60], y[:60], table.X[60:], 5)


@check(points=1, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name. Return the labels themselves, whole.
    """
    for names in (np.array([WORDS[0], "ox", "zebra"]), odd_integers(rng, 3)):
        X, y, X_query = clouds(rng, 3, 15, 8, 2)
        yield case(X, names[y], np.vstack([X_query, X]), 1)
        yield case(X, names[y], X_query, 3)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One training row, k as large as the training set, and queries that are training rows.
    """
    X, y, X_query = clouds(rng, 2, 7, 3, 2)
    yield case(X[:1], y[:1], X_query, 1)
    yield case(X, y, X_query[:1], len(X))
    yield case(X, np.arange(len(X)) % 3, X, 1)
