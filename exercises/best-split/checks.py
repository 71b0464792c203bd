import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, odd_integers
from ..shared.splits import compare_splits as compare


def noisy_table(rng, rows, features, classes, telling):
    """Labels that follow one feature, roughly. Each table has a range of its own."""
    X = np.round(rng.normal(rng.integers(-20, 20), 3, (rows, features)), 1)
    order = np.argsort(np.argsort(X[:, telling] + rng.normal(0, 1, rows)))
    return X, order * classes // rows


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([[1.0], [2.0], [3.0], [4.0], [5.0]], [0, 0, 1, 0, 1])
    yield case([[1.0, 7.0], [2.0, 3.0], [3.0, 8.0], [4.0, 2.0]], [1, 0, 1, 0])


@check(points=1)
def one_feature(rng):
    """One feature

    A single column of numbers, some negative, with two classes that overlap.
    """
    for rows in (8, 15, 30):
        yield case(*noisy_table(rng, rows, 1, 2, 0))


@check(points=2)
def several_features(rng):
    """Several features and classes

    The best split may be in any column, and there may be more than two classes.
    """
    for features, classes, telling in ((2, 2, 1), (3, 3, 0), (4, 3, 2), (5, 4, 4)):
        yield case(*noisy_table(rng, 24, features, classes, telling))


@check(points=2, tables=["gini-not-entropy", "gini-not-error", "uneven-sides"])
def close_calls(rng, table):
    """Close calls

    Tables on which another measure of impurity, or other weights, would choose another split.
    """
    table = table.sample(rng)
    # Only the order of a column's values matters, so the seed may choose the rest.
    scale, shift = rng.choice([-2, -0.5, 0.5, 2], 3), rng.integers(-9, 9, 3)
    yield case(rng.permutation(table.X * scale + shift, axis=1), table.y)


@check(points=2, tables=["iris", "wine", "breast-cancer"])
def real_tables(rng, table):
    """Real tables

    Rows of real measurements, in which many values repeat.
    """
    table = table.sample(rng, 32)
    yield case(table.X[:, -4:], np.unique(table.y, return_inverse=True)[1])


@check(points=0.5, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name: it may be a word, or any integer.
    """
    for names in (np.array(WORDS[:3]), odd_integers(rng, 3)):
        X, y = noisy_table(rng, 12, 2, 3, 1)
        yield case(X, names[y])


@check(points=0.5, edge=True)
def extremes(rng):
    """Splits at the ends

    The best split may set one row apart, follow a constant column, or lie between close values.
    """
    values = np.sort(rng.choice(90, 6, replace=False)).astype(float)
    yield case(values[:, None], [1, 0, 0, 0, 0, 0])
    yield case(np.column_stack([np.full(6, 5.0), values]), [0, 0, 0, 0, 0, 1])
    yield case(1 + values[:, None] / 4096, [0, 0, 1, 1, 1, 1])


@check(points=1, edge=True)
def nothing_to_gain(rng):
    """Nothing to gain

    Tables that no threshold can separate, or that no split improves. A side is never empty.
    """
    low, high = np.sort(rng.choice(50, 2, replace=False)).astype(float)
    yield case([[low, high]], [1])
    yield case([[high, low]] * 4, [0, 1, 1, 0])
    yield case([[low], [high], [high + 1]], [1, 1, 1])
    yield case([[low, low], [low, high], [high, low], [high, high]], [0, 1, 1, 0])
