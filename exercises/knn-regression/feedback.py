import numpy as np

from grader.author import Misconception, case, scatter, show

from ..shared.neighbour_mistakes import (
    EVERY_ROW,
    FARTHEST_NEIGHBOURS,
    K_OFF_BY_ONE,
    MANHATTAN_DISTANCE,
    NEAREST_ONLY,
    SUM_BEFORE_SQUARE,
    axes,
    first_wrong_query,
    later_rows_first,
    manhattan_traps,
    ranking_step,
    valid,
)
from ..shared.neighbours import can_average, sure_and_tied
from . import reference
from .checks import TOLERANCE

SUM_NOT_MEAN = Misconception(
    "sum-not-mean", "You return the total of the neighbours' targets, not their mean."
)
DIVIDED_BY_ALL_ROWS = Misconception(
    "divided-by-all-rows",
    "You divide the neighbours' total by the number of training rows, though only k are in it.",
)
MEDIAN_NOT_MEAN = Misconception(
    "median-not-mean", "You return the median of the neighbours' targets, not their mean."
)
WEIGHTED_MEAN = Misconception(
    "weighted-mean", "You give nearer neighbours more weight. Here all k count equally."
)
MEAN_OF_DISTANCES = Misconception(
    "mean-of-distances",
    "You average the neighbours' distances. Those only say which rows' targets to average.",
)
TRUNCATED = Misconception(
    "truncated",
    "Your means are cut to whole numbers. Look for `//`, or for an array of results that takes "
    "its type from the targets.",
)


@SUM_NOT_MEAN.instead_of("average")
def total(average, y_train, rows, distance):
    return average(y_train, rows, distance) * len(rows)


@DIVIDED_BY_ALL_ROWS.instead_of("average")
def over_all_rows(_, y_train, rows, distance):
    return y_train[rows].sum() / len(y_train)


@MEDIAN_NOT_MEAN.instead_of("average")
def median(_, y_train, rows, distance):
    return np.median(y_train[rows]) if len(rows) else np.nan


@WEIGHTED_MEAN.instead_of("average")
def by_inverse_distance(_, y_train, rows, distance):
    return np.average(y_train[rows], weights=1 / (distance[rows] + 1e-9))


@MEAN_OF_DISTANCES.instead_of("average")
def of_distances(average, y_train, rows, distance):
    return average(distance, rows, distance)


@TRUNCATED.instead_of("average")
def floored(average, y_train, rows, distance):
    return np.floor(average(y_train, rows, distance))


@TRUNCATED.instead_of("average")
def in_the_targets_type(average, y_train, rows, distance):
    return average(y_train, rows, distance).astype(y_train.dtype)


def probes(rng):
    for kind in (float, float, float, int, float, int):
        for rows, k in [(2, 1), (3, 2), (4, 2), (4, 3), (5, 3), (6, 4)]:
            X, X_query = np.split(rng.integers(0, 10, (rows + 2, 2)).astype(float), [rows])
            yield case(X, rng.choice(20, rows, replace=False).astype(kind), X_query, k)
    for X, X_query in manhattan_traps():
        yield case(X, [10.0, 20.0], X_query, 1)


def explain(got, X_train, y_train, X_query, k):
    def is_right(row, mean):
        distance = reference.distances(X_train, X_query[row])
        plausible = not isinstance(mean, str) and abs(mean) < 1e9
        return plausible and can_average(mean, distance, y_train, k, TOLERANCE)

    query = X_query[first_wrong_query(got, is_right, len(X_query))]
    distance = reference.distances(X_train, query)
    chosen = reference.nearest(distance, k)
    targets = y_train[chosen]
    yield ranking_step(X_train, query, distance, k)
    yield (
        f"With k = {k} the neighbours' targets are `{show(targets)}`, so the prediction is "
        f"{show(targets.sum())} / {k} = {show(targets.mean())}."
    )
    if sum(map(len, sure_and_tied(distance, k))) > k:
        yield f"Rows tie for the last place. Any of them may be chosen, but only {k} in all."
    if X_train.shape[1] <= 2:
        roles = np.where(np.isin(np.arange(len(X_train)), chosen), "neighbour", "other")
        names = [show(target) for target in y_train]
        caption = "The query (star) and the training rows with their targets, neighbours ringed."
        yield scatter(
            X_train,
            roles,
            caption,
            star=query,
            ringed=chosen,
            names=names,
            legend="{}",
            to_scale=True,
        )
