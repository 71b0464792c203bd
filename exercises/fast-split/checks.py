import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, mixed, odd_integers
from ..shared.splits import compare_splits as compare

# Sorting grows with the rows and trying each threshold with their square, so one long column
# parts the two furthest. tests/benchmarks/fast_split.py prints the margins.
LARGE_ROWS = 400_000


def overlapping(rng, rows, features, classes, telling, step):
    """One feature follows the labels, roughly. A larger step makes more values repeat."""
    y = mixed(rng, range(classes), rows)
    X = rng.normal(0, 2, (rows, features))
    X[:, telling] += 6 * y / classes
    return np.round(X / step) * step + rng.integers(-20, 20), y


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([[3.0], [1.0], [5.0], [2.0], [4.0]], [1, 0, 1, 0, 0])
    yield case([[1.0, 7.0], [2.0, 3.0], [2.0, 8.0], [2.0, 2.0]], [1, 0, 1, 0])


@check(points=1)
def small_tables(rng):
    """Small tables

    The rows are in no order, the best split may be in any column, and classes may be many.
    """
    for rows, features, classes, telling in ((9, 1, 2, 0), (20, 3, 2, 2), (60, 2, 30, 1)):
        yield case(*overlapping(rng, rows, features, classes, telling, 1 / 64))
    yield case(*overlapping(rng, 20, 3, 3, 0, 1 / 64))


@check(points=1, tables=["gini-alone"])
def close_calls(rng, table):
    """Close calls

    Tables on which another measure of impurity, or other weights, would choose another split.
    """
    for feature, scale in enumerate((rng.integers(1, 5), -rng.integers(1, 5))):
        rows = table.sample(rng)
        X = np.full((len(rows.y), 2), 3.0)
        X[:, feature] = scale * rows.X[:, 0] + rng.integers(-9, 9)
        yield case(X, rows.y)


@check(points=1)
def repeated_values(rng):
    """Repeated values

    No threshold can part rows of equal value, however well that would divide their labels.
    """
    for rows, features in ((12, 1), (30, 3)):
        yield case(*overlapping(rng, rows, features, 2, features - 1, 2))
    # Cutting within the first column's equal values would look perfect.
    y = np.repeat([0, 1], rng.integers(3, 6, 2))
    other = rng.permutation(len(y)).astype(float)
    other[[0, 1, -1]] = -1, 20, 10
    yield case(np.column_stack([np.full(len(y), 2.0), other]), y)
    # Here such a cut looks best in whichever order a sort leaves equal values, which varies by CPU.
    yield case(np.array([[0.0], [0.0], [1.0], [1.0]]) + rng.integers(-9, 9), [0, 1, 0, 1])


@check(points=5, cpu_seconds=12)
def large_tables(rng):
    """Large tables, against the clock

    These have up to 400,000 rows. If the other checks pass and this one runs out of time or memory,
    your code is too slow: counting both sides afresh for each threshold is quadratic, even in
    NumPy. Sort each column once, and update the counts as each row crosses from right to left. If
    you do, keep the counts in plain Python: a NumPy call for each row is far slower. If
    your answer here is wrong instead, check that you try every threshold, in 64-bit arithmetic.
    """
    yield case(*overlapping(rng, 600, 3, 4, rng.integers(1, 3), 1 / 4))
    # All different, and exact even as 32-bit floats. The labels are noise, so that the
    # cost has many dips, and a search that skips thresholds settles in the wrong one.
    ranks = rng.permutation(LARGE_ROWS)
    y = rng.integers(0, 3, LARGE_ROWS)
    yield case((ranks[:, None] - rng.integers(LARGE_ROWS)) / 8, y)


@check(points=0.5, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name: it may be a word, or any integer.
    """
    X, y = overlapping(rng, 12, 2, 3, 1, 1 / 2)
    yield case(X, np.array(WORDS)[y])
    yield case(X, odd_integers(rng, 3)[y])


@check(points=0.5, edge=True)
def extremes(rng):
    """Extremes

    The best split may set the first or last row apart, or lie between close values. There may be
    none, or none that helps.
    """
    X = 1 + np.sort(rng.choice(90, (5, 1), replace=False), axis=0) / 4096
    for y in ([1, 0, 0, 0, 0], [0, 0, 0, 0, 1], [1, 1, 1, 1, 1]):
        yield case(X, y)
    yield case(X[:1], [0])
    yield case(X[[0, 0, 0]], [0, 1, 1])
