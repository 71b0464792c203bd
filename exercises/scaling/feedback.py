import numpy as np

from grader.author import Misconception, Wrong, case, expect, show

from . import reference
from .checks import METHODS, TOLERANCE

axes = {"X_train": "rows features", "X_test": "tests features"}

SAMPLE_DEVIATION = Misconception(
    "sample-deviation",
    "Your standard deviation divides by one less than the number of rows. Use the population one.",
)
DIVIDED_BY_VARIANCE = Misconception(
    "divided-by-variance", "You divide by the variance, which is in squared units."
)
DIVIDED_BY_MAXIMUM = Misconception(
    "divided-by-maximum",
    "You divide by the largest value, so your training rows do not run from exactly 0 to 1.",
)
WHOLE_TABLE = Misconception(
    "whole-table",
    "You use one centre and one spread for the whole table. Each column has its own: see what "
    "`axis` does.",
)
FITTED_ON_TEST = Misconception(
    "fitted-on-test",
    "You scale the test rows by their own centre and spread, so one value means different things "
    "in the two tables.",
)
FITTED_ON_BOTH = Misconception(
    "fitted-on-both",
    "Your centre and spread come from the training and test rows together. That leaks the test "
    "rows into training.",
)
CLIPPED = Misconception(
    "clipped",
    "You force test values to lie from 0 to 1. One outside the training range should not.",
)
CONSTANT_COLUMN = Misconception(
    "constant-column",
    "A column that is constant in the training rows has a spread of 0. The prompt says what to "
    "divide by then, in both tables.",
)


@SAMPLE_DEVIATION.instead_of("standard")
def corrected(_, X):
    return X.mean(axis=0), X.std(axis=0) * np.sqrt(np.divide(len(X), len(X) - 1))


@DIVIDED_BY_VARIANCE.instead_of("standard")
def squared(standard, X):
    centre, spread = standard(X)
    return centre, spread**2


@DIVIDED_BY_MAXIMUM.instead_of("min_max")
def largest(_, X):
    return X.min(axis=0), X.max(axis=0)


@WHOLE_TABLE.instead_of("fit")
def flattened(fit, X, method):
    return fit(X.reshape(-1, 1), method)


@FITTED_ON_TEST.instead_of("scale")
def separately(scale, X_train, X_test, method):
    return [scale(X, X, method)[0] for X in (X_train, X_test)]


@FITTED_ON_BOTH.instead_of("scale")
def together(scale, X_train, X_test, method):
    return [scale(np.vstack([X_train, X_test]), X, method)[1] for X in (X_train, X_test)]


@CLIPPED.instead_of("scale")
def within_range(scale, X_train, X_test, method):
    train, test = scale(X_train, X_test, method)
    return train, test.clip(0, 1) if method == "min-max" else test


@CONSTANT_COLUMN.fails_when
def has_constant_column(X_train, X_test, method):
    if np.ptp(X_train, axis=0).all():
        # Code that fits the test rows may divide by 0 there.
        return False if np.ptp(X_test, axis=0).all() else None
    return True


def probes(rng):
    def table(rows, features):
        return np.column_stack([1.0 + rng.permutation(9)[:rows] for _ in range(features)])

    for method in METHODS:
        for rows, features in [(2, 1), (3, 1), (2, 2), (3, 2)] * 4:
            yield case(table(rows, features), table(2, features), method)
        for rows in (2, 3, 4):
            yield case(np.full((rows, 1), 1.0 + rows), table(2, 1), method)


def valid(X_train, X_test, method):
    """The mean of equal fractions can be a rounding error away from them, so none are asked."""
    constant = X_train[0, np.ptp(X_train, axis=0) == 0]
    # One training row is lawful, but it makes every mistake look like one about constant columns.
    return len(X_train) > 1 and np.all(constant == constant.round())


def explain(got, X_train, X_test, method):
    expected = reference.scale(X_train, X_test, method)
    feature = first_wrong_column(got, expected)
    centre, spread = reference.fit(X_train[:, feature], method)
    names = ("mean", "standard deviation") if method == "standard" else ("minimum", "range")
    yield (
        f"In the training rows, column {feature} is `{show(X_train[:, feature])}`, with "
        f"{names[0]} {show(centre)} and {names[1]} {show(spread)}."
    )
    if spread == 0:
        yield "The column is constant there, so the divisor is 1."
    rule = f"(x {'+' if centre < 0 else '−'} {show(abs(centre))}) / {show(spread or 1)}"
    for name, X, scaled in zip(("training", "test"), (X_train, X_test), expected, strict=True):
        yield (
            f"{rule} takes its {name} values, `{show(X[:, feature])}`, "
            f"to `{show(scaled[:, feature])}`."
        )


def first_wrong_column(got, expected):
    try:
        pairs = zip(expect.values(got, "train", "test"), expected, strict=True)
        gaps = np.vstack([expect.array(yours, right.shape) - right for yours, right in pairs])
    except Wrong:
        return 0
    return int(np.argmax((np.abs(gaps) > TOLERANCE).any(axis=0)))
