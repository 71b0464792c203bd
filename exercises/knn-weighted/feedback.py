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
    axes,
    first_wrong_query,
    later_rows_first,
    manhattan_traps,
    ranking_step,
)
from ..shared.neighbours import can_win_weighted
from . import reference
from .checks import one_against_two, outnumbered_matches

UNWEIGHTED_VOTE = Misconception(
    "unweighted-vote", "Your neighbours all have the same say. Nearer ones should have more."
)
DISTANCE_AS_WEIGHT = Misconception(
    "distance-as-weight", "You give farther neighbours more say. It should be the other way round."
)
INVERSE_SQUARE = Misconception(
    "inverse-square",
    "Your weights fall with the square of the distance. A missing root does no harm to the order "
    "of the rows, but it changes their weights.",
)
ONE_ADDED = Misconception(
    "one-added",
    "You add 1 to each distance. That avoids dividing by 0, but is enough to change the vote.",
)
OVERWRITTEN_TOTAL = Misconception(
    "overwritten-total",
    "Each label keeps only its last neighbour's weight. Its weights should add up.",
)
EXACT_MATCH = Misconception(
    "exact-match",
    "Your function goes wrong when a training row equals the query. That row can be neither "
    "divided by nor passed over: it decides the vote.",
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("winner")
def last_of_equals(winner, total):
    return winner(dict(reversed(total.items())))


@UNWEIGHTED_VOTE.instead_of("weight")
def one_each(_, distance):
    return 1


@DISTANCE_AS_WEIGHT.instead_of("weight")
def the_distance(_, distance):
    return distance


@INVERSE_SQUARE.instead_of("weight")
def of_the_square(weight, distance):
    return weight(distance**2)


@ONE_ADDED.instead_of("weight")
def of_one_more(weight, distance):
    return weight(1 + distance)


@OVERWRITTEN_TOTAL.instead_of("totals")
def last_weights(_, labels, weights):
    return dict(zip(labels, weights, strict=True))


@EXACT_MATCH.fails_when
def has_exact_match(X_train, y_train, X_query, k):
    matches = np.all(X_query[:, None] == X_train, axis=2)
    return None if matches.any() and k == 1 else matches.any()


def probes(rng):
    for rows, k in [(3, 1), (4, 3), (5, 3), (6, 3), (6, 4), (7, 3), (8, 5)] * 7:
        points = rng.permutation(100)[: rows + 5]
        X, X_query = np.split(np.column_stack(divmod(points, 10)).astype(float), [rows])
        yield case(X, rng.permutation(np.arange(rows) % 2), X_query, k)
    for X, X_query in manhattan_traps():
        yield case(X, [0, 1], X_query, 1)
    for distances in ((2, 3, 4), (3, 5, 6), (3, 4, 5), (1, 2, 3), (0.5, 1, 2), (2, 4, 5)) * 2:
        yield one_against_two(rng, *distances)
    for _ in range(8):
        yield case(*outnumbered_matches(rng, 2), 3)
    for rows in (2, 3, 4, 5):
        X = 2.0 * rng.permutation(rows)[:, None]
        yield case(X, mixed(rng, WORDS[:2], rows), X + 0.5, 1)


def valid(X_train, y_train, X_query, k):
    # Shrunk to one feature, a query often lands on a row, which hides the weights.
    lands_on_a_row = X_train.shape[1] == 1 and np.isin(X_query, X_train).any()
    return 1 <= k <= len(X_train) and not lands_on_a_row


def explain(got, X_train, y_train, X_query, k):
    def is_right(row, label):
        return can_win_weighted(label, reference.distances(X_train, X_query[row]), y_train, k)

    query = X_query[first_wrong_query(got, is_right, len(X_query))]
    distance = reference.distances(X_train, query)
    chosen = reference.nearest(distance, k)
    labels, near = y_train[chosen], distance[chosen]
    yield ranking_step(X_train, query, distance, k)
    if near[0] == 0:
        yield f"The first is an exact match, so the prediction is its label, `{show(labels[0])}`."
    else:
        totals = reference.totals(labels.tolist(), 1 / near)
        for label, total in totals.items():
            terms = " + ".join(f"1/{each:.3g}" for each in near[labels == label])
            yield f"Among the {k} nearest, `{show(label)}` has the weight {terms} = {total:.3g}."
        yield f"So the prediction is `{show(reference.winner(totals))}`."
    if X_train.shape[1] <= 2:
        caption = "The query (star), with the rows that vote ringed."
        yield scatter(X_train, y_train, caption, star=query, ringed=chosen, to_scale=True)
