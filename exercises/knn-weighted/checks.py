import numpy as np

from grader.author import case, check

from ..shared.neighbour_cases import balanced, clouds, label_names, many_classes, tables
from ..shared.neighbours import can_win_weighted, vote_checker

compare = vote_checker(can_win_weighted)


def one_against_two(rng, near, far, farther):
    """On a line: one row of one class, against two of another that are farther from the query."""
    query, label = float(rng.integers(-5, 6)), rng.integers(2)
    X = query + np.array([[far], [near], [-farther]])
    return case(X.round(2), [1 - label, label, 1 - label], [[query]], 3)


def outnumbered_matches(rng, rows):
    """Each query is a training row, and has two rows of another class close by."""
    X = 4.0 * np.column_stack([rng.permutation(rows), rng.permutation(rows)])
    y = rng.permutation(np.arange(rows) % 2)
    return np.vstack([X + 0.25, X, X - 0.5]), np.concatenate([1 - y, y, 1 - y]), X


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X = [[1.0, 0.0], [0.0, 2.0], [2.0, 2.0], [3.0, 4.0]]
    yield case(X, [0, 1, 1, 0], [[0.0, 0.0]], 3)
    yield case(X, [0, 1, 1, 0], [[1.0, 1.0], [3.0, 3.5]], 3)


@check(points=1)
def one_neighbour(rng):
    """One neighbour

    With k = 1 the weight does not matter: the row nearest by Euclidean distance decides.
    """
    for features in (3, 6):
        yield case(*balanced(rng, 24, 16, features), 1)


@check(points=2)
def close_votes(rng):
    """Close votes

    Two classes that overlap, where other weights or other neighbours change the winner.
    """
    for k, features in ((3, 5), (3, 8), (5, 3), (7, 4)):
        yield case(*balanced(rng, 24, 24, features), k)
    yield one_against_two(rng, 1, 1.8, 2)
    yield one_against_two(rng, 0.1, 0.2, 0.22)


@check(points=1, edge=True)
def exact_matches(rng):
    """Exact matches

    Queries that are training rows, once or several times, with other classes close by.
    """
    yield case(*outnumbered_matches(rng, 4), 3)
    X, y, X_query = clouds(rng, 3, 9, 3, 4)
    yield case(X, y, np.vstack([X, X_query]), len(X))
    yield case(np.vstack([X, X, X]), np.concatenate([y, y, y[::-1]]), X, 2)


@check(points=1, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name. Return the labels themselves, whole, even if there is only one row.
    """
    for names in label_names(rng):
        X, y, X_query = clouds(rng, 3, 15, 20, 3)
        yield case(X, names[y], X_query, 3)
        yield case(X[:1], names[2:], X_query[:1], 1)
