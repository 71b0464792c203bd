from collections import Counter

import numpy as np

from grader.author import Misconception, case, scatter, show, tie_break

from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS, mixed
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
from ..shared.neighbours import can_win
from . import reference

FIRST_FEATURE_ONLY = Misconception(
    "first-feature-only", "Your distance uses the first feature alone. Every feature counts."
)
UNSORTED = Misconception(
    "unsorted", "The first k training rows vote, however far away they are. The nearest k should."
)
LABEL_NOT_COUNT = Misconception(
    "label-not-count",
    "You choose among the neighbours' labels by the labels' own order, not by their votes.",
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("majority")
def last_of_equals(_, labels):
    votes = Counter(labels.tolist())
    return max(reversed(votes), key=votes.get)


@UNSORTED.instead_of("ranking")
def as_given(_, distance):
    return np.arange(len(distance))


@FIRST_FEATURE_ONLY.instead_of("distances")
def first_column(distances, X_train, query):
    return distances(X_train[:, :1], query[:1])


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
    for X, X_query in manhattan_traps():
        yield case(X, [0, 1], X_query, 1)
    for rows in (2, 3, 4, 5):
        X = points(rows, 2)
        yield case(X, mixed(rng, WORDS[:2], rows), X, 1)


def explain(got, X_train, y_train, X_query, k):
    def is_right(row, label):
        return can_win(label, reference.distances(X_train, X_query[row]), y_train, k)

    query = X_query[first_wrong_query(got, is_right, len(X_query))]
    distance = reference.distances(X_train, query)
    chosen = reference.nearest(distance, k)
    yield ranking_step(X_train, query, distance, k)
    votes = Counter(y_train[chosen].tolist()).most_common()
    tally = ", ".join(f"{count} for `{show(label)}`" for label, count in votes)
    yield f"With k = {k} the votes are {tally}, so the prediction is `{show(votes[0][0])}`."
    if X_train.shape[1] <= 2:
        caption = f"The query (star), with the {k} nearest of the training rows ringed."
        yield scatter(X_train, y_train, caption, star=query, ringed=chosen, to_scale=True)
