import numpy as np

from grader.author import case, check, expect

TOLERANCE = 1e-4
METHODS = ("standard", "min-max")


def compare(got, expected, X_train, X_test, method):
    tables = expect.values(got, "train", "test")
    for name, yours, right in zip(("training", "test"), tables, expected, strict=True):
        expect.close(yours, right, TOLERANCE, what=f"the scaled {name} table")


def measurements(rng, rows, test_rows, features):
    """Each column has units of its own, and the first test row lies beyond every training row."""
    units = rng.choice([0.5, 3, 40], features)
    X = np.round(
        units * rng.normal(rng.integers(-9, 9, features), 1, (rows + test_rows, features)), 2
    )
    X[0] = X[1] + units  # so that no column is constant
    X[rows] = X.max(axis=0) + units
    X = X.round(2)
    return X[:rows], X[rows:]


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    for method in METHODS:
        yield case([[1.0, 100.0], [5.0, 300.0]], [[2.0, 400.0], [7.0, 200.0]], method)


@check(points=2.5)
def standard(rng):
    """Standard scaling

    Columns in different units, and test rows that are unlike the training rows.
    """
    for shape in ((5, 3, 1), (8, 4, 3), (30, 10, 5)):
        yield case(*measurements(rng, *shape), "standard")


@check(points=2.5)
def min_max(rng):
    """Min-max scaling

    Columns in different units, and test values outside the training range.
    """
    for shape in ((5, 3, 1), (8, 4, 3), (30, 10, 5)):
        yield case(*measurements(rng, *shape), "min-max")


@check(points=2, tables=["wine", "fruit"])
def tables(rng, table):
    """Tables of measurements

    Both methods, on columns whose ranges differ a thousandfold.
    """
    for method in METHODS:
        X = table.sample(rng, 40).X
        yield case(X[:30], X[30:], method)


@check(points=1, edge=True, tables=["fruit"])
def constant_columns(rng, table):
    """Constant columns

    A column that never varies in the training rows is only shifted. It may vary in the test rows.
    With one training row, every column is constant.
    """
    for method in METHODS:
        X = table.sample(rng, 30).X
        X[:20, rng.integers(X.shape[1])] = rng.integers(1, 9)
        yield case(X[:20], X[20:], method)
        yield case(X[:1].round(), X[20:], method)


@check(points=1, edge=True)
def one_test_row(rng):
    """One test row

    A single row is scaled like any other, and stays a table of one row.
    """
    for method in METHODS:
        yield case(*measurements(rng, 4, 1, 2), method)
