import numpy as np

from grader.author import case, check

from ..shared.neighbour_cases import balanced, clouds, label_names, many_classes, tables
from ..shared.neighbours import can_win, vote_checker

compare = vote_checker(can_win)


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


@check(points=1, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name. Return the labels themselves, whole.
    """
    for names in label_names(rng):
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
