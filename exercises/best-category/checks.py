import numpy as np

from grader.author import Wrong, case, check, expect, show

from ..shared.branches import BRANCH_NAMES, bands, divided
from ..shared.labels import WORDS, mixed, odd_integers
from ..shared.splits import TIE
from .reference import gain


def compare(got, expected, X, y):
    chosen = expect.index(got, X.shape[1], "the column's index")
    yours, most = (round(gain(X[:, at].tolist(), y.tolist()), 12) for at in (chosen, expected))
    if yours < most - TIE:
        raise Wrong(
            f"Column {chosen} gains {show(yours)} bits, but column {expected} gains {show(most)}."
        )


def categorical(rng, rows, features, classes, values):
    """Columns that each follow the labels to some degree. Everything is numbered from 0."""
    y, telling = divided(rng, classes, values, rows)
    others = [mixed(rng, range(rng.integers(2, values + 1)), rows) for _ in range(features - 1)]
    blurred = [np.where(rng.random(rows) < 0.3, y % 2, column) for column in others]
    return np.column_stack([telling, *blurred]), y


def rotations(rng, X, y):
    """The table with its best column in each place in turn."""
    for shift in rng.permutation(X.shape[1]):
        yield case(np.roll(X, shift, axis=1), y)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([["rain", "hot"], ["rain", "cold"], ["sun", "hot"], ["sun", "cold"]], [0, 0, 1, 1])
    yield case([[0, 0, 1], [0, 1, 2], [1, 0, 0], [1, 1, 0], [0, 0, 1]], [0, 1, 1, 1, 0])


@check(points=2)
def two_values(rng):
    """Columns with two values

    Two classes, and columns of 0 and 1. The best column may be any of them.
    """
    for rows, features in ((12, 2), (25, 3)):
        yield from rotations(rng, *categorical(rng, rows, features, 2, 2))


@check(points=2)
def many_values(rng):
    """More values and classes

    A column has a branch for each of its values, and there may be more than two classes.
    """
    for rows, features, classes, values in ((20, 3, 3, 3), (40, 4, 4, 5), (90, 2, 30, 30)):
        yield from rotations(rng, *categorical(rng, rows, features, classes, values))


@check(points=2, tables=["gain-not-gini", "gain-not-ratio", "uneven-branches"])
def close_calls(rng, table):
    """Close calls

    Tables on which another measure, or other weights, would choose another column.
    """
    table = table.sample(rng)
    yield from rotations(rng, rng.permutation(4)[table.X.astype(int)], table.y)


@check(points=1, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Measurements cut into bands, such as low, middle and high.
    """
    table = table.sample(rng, 50)
    X = np.column_stack([bands(rng, table, count) for count in (2, 3, 4)])
    yield from rotations(rng, X, np.unique(table.y, return_inverse=True)[1])


@check(points=1, edge=True)
def any_names(rng):
    """Strings, gaps and negative numbers

    A category or a label is only a name: it may be a word, or any integer.
    """
    X, y = categorical(rng, 15, 2, 3, 3)
    yield from rotations(rng, np.array(BRANCH_NAMES)[X], np.array(WORDS)[y])
    yield from rotations(rng, odd_integers(rng, 3)[X], odd_integers(rng, 3)[y])


@check(points=1, edge=True)
def nothing_to_gain(rng):
    """Nothing to gain

    When no column gains anything they all tie, and the answer is still a column's index.
    """
    X, y = categorical(rng, 8, 3, 2, 2)
    yield case(X[:1], y[:1])
    yield case(X, y * 0)
    yield case(X[:, :1] * 0, y)
    yield case(rng.permutation([[0, 0], [0, 1], [1, 1], [1, 0]], axis=1), [0, 1, 0, 1])
