from collections import Counter

import numpy as np

from grader.author import Misconception, case, scatter, show, tie_break

from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS, mixed
from . import reference

axes = {"X_train": "rows features", "y_train": "rows", "X_query": "queries features", "k": ""}

MANHATTAN_DISTANCE = Misconception(
    "manhattan-distance",
    "You add up the sizes of the differences, which is Manhattan distance. Use Euclidean distance.",
)
SUM_BEFORE_SQUARE = Misconception(
    "sum-before-square",
    "You add the differences before you square them, so they can cancel. Check your brackets.",
)
FIRST_FEATURE_ONLY = Misconception(
    "first-feature-only", "Your distance uses the first feature alone. Every feature counts."
)
FARTHEST_NEIGHBOURS = Misconception(
    "farthest-neighbours", "You let the farthest rows vote. Check which end of the order you take."
)
NEAREST_ONLY = Misconception(
    "nearest-only", "You return the nearest row's label whatever k is. All k neighbours vote."
)
K_OFF_BY_ONE = Misconception(
    "k-off-by-one",
    "Your voters are off by one: one too many, one too few, or starting from the second nearest.",
)
LABEL_NOT_COUNT = Misconception(
    "label-not-count",
    "You choose among the neighbours' labels by the labels' own order, not by their votes.",
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("ranking")
def later_rows_first(ranking, distance):
    return len(distance) - 1 - ranking(distance[::-1])


@tie_break("majority")
def last_of_equals(_, labels):
    votes = Counter(labels.tolist())
    return max(reversed(votes), key=votes.get)


@MANHATTAN_DISTANCE.instead_of("distances")
def manhattan(_, X_train, query):
    return np.abs(X_train - query).sum(axis=1)


@SUM_BEFORE_SQUARE.instead_of("distances")
def cancelling(_, X_train, query):
    return np.abs((X_train - query).sum(axis=1))


@FIRST_FEATURE_ONLY.instead_of("distances")
def first_column(distances, X_train, query):
    return distances(X_train[:, :1], query[:1])


@FARTHEST_NEIGHBOURS.instead_of("nearest")
def farthest(nearest, distance, k):
    return nearest(-distance, k)


@NEAREST_ONLY.instead_of("nearest")
def one_voter(nearest, distance, k):
    return nearest(distance, 1)


@K_OFF_BY_ONE.instead_of("nearest")
def one_more(nearest, distance, k):
    return nearest(distance, k + 1)


@K_OFF_BY_ONE.instead_of("nearest")
def one_fewer(nearest, distance, k):
    return nearest(distance, k - 1)


@K_OFF_BY_ONE.instead_of("nearest")
def skipping_the_nearest(nearest, distance, k):
    return nearest(distance, k + 1)[1:]


@LABEL_NOT_COUNT.instead_of("majority")
def smallest(_, labels):
    return min(labels.tolist())


@LABEL_NOT_COUNT.instead_of("majority")
def largest(_, labels):
    return max(labels.tolist())


def probes(rng):
    def points(count, features):
        return rng.integers(0, 10, (count, features)).astype(float)

    for rows, k in [(2, 1), (3, 1), (4, 3), (5, 3), (6, 3), (7, 3), (8, 5)] * 6:
        labels = rng.permutation(np.arange(rows) % 2)
        yield case(points(rows, 2), labels, points(3, 2), k)
    # The diagonal row is nearer by Euclidean distance, and the straight one by Manhattan.
    for diagonal, straight in [(2, 3), (3, 5), (4, 6), (4, 7), (5, 8), (5, 9)]:
        yield case([[diagonal, diagonal], [straight, 0.0]], [0, 1], [[0.0, 0.0]], 1)
    for rows in (2, 3, 4, 5):
        X = points(rows, 2)
        yield case(X, mixed(rng, WORDS[:2], rows), X, 1)


def valid(X_train, y_train, X_query, k):
    return 1 <= k <= len(X_train)


def explain(got, X_train, y_train, X_query, k):
    expected = reference.knn_predict(X_train, y_train, X_query, k)
    given = got if isinstance(got, list) and len(got) == len(expected) else expected
    row = next((row for row, label in enumerate(given) if label != expected[row]), 0)
    query = X_query[row]
    distance = reference.distances(X_train, query)
    chosen = reference.nearest(distance, k)

    ranked = ", ".join(
        f"`{show(X_train[at])}` at {distance[at]:.3g}"
        for at in reference.ranking(distance)[: k + 3]
    )
    yield f"From the query `{show(query)}`, the rows in order of distance are {ranked}."
    votes = Counter(y_train[chosen].tolist()).most_common()
    tally = ", ".join(f"{count} for `{show(label)}`" for label, count in votes)
    yield f"With k = {k} the votes are {tally}, so the prediction is `{show(expected[row])}`."
    if X_train.shape[1] <= 2:
        caption = f"The query (star), with the {k} nearest of the training rows ringed."
        yield scatter(X_train, y_train, caption, star=query, ringed=chosen, to_scale=True)
