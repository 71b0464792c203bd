import numpy as np

from grader.author import case, check

from ..shared.metrics import comparing

compare = comparing("mae", "mse", "rmse")


def targets(rng, rows):
    return np.round(rng.normal(rng.integers(-20, 20), 10, rows), 2)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([3.0, 5.0, 2.0, 8.0], [2.0, 5.0, 4.0, 3.0])
    yield case([1.0, 2.0], [3.0, 0.0])


@check(points=2)
def low_predictions(rng):
    """Predictions that are too low

    Every prediction is below its target, by an amount of its own.
    """
    for rows in (3, 7, 31):
        y_true = targets(rng, rows)
        yield case(y_true, np.round(y_true - rng.uniform(0.1, 5, rows), 2))


@check(points=3)
def errors_both_ways(rng):
    """Errors both ways

    Some predictions are too high and some too low, and a few are far out.
    """
    for rows in (7, 23, 199):
        y_true = targets(rng, rows)
        yield case(y_true, np.round(y_true + rng.laplace(0, 3, rows), 2))


@check(points=3, tables=["diabetes"])
def a_real_table(rng, table):
    """A real table

    A straight line's predictions of the progress of a disease, from one measurement.
    """
    for name in ("bmi", "bp"):
        rows = table.sample(rng, int(rng.integers(40, 200)))
        x, y = rows.X[:, table.columns.index(name)], rows.y.astype(float)
        slope = np.cov(x, y, bias=True)[0, 1] / x.var()
        yield case(y, np.round(y.mean() + slope * (x - x.mean()), 1))


@check(points=1, edge=True, tables=["diabetes"])
def extremes(rng, table):
    """Extremes

    A single row, perfect predictions, and targets of 0.
    """
    y = table.sample(rng, 6).y.astype(float)
    yield case(y[:1], y[1:2])
    yield case(y, y)
    yield case(np.zeros(6), y)
