import numpy as np

from grader.author import Misconception, case, tie_break

from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS
from ..shared.split_working import explain_splits
from ..shared.splits import division as fingerprint
from .reference import fast_split

axes = {"X": "rows features", "y": "rows"}

LABELS_LEFT_BEHIND = Misconception(
    "labels-left-behind",
    "You sort the values but not the labels, so each value meets another row's label.",
)
CUTS_EQUAL_VALUES = Misconception(
    "cuts-equal-values",
    "You score a cut between two rows of equal value. No threshold can part them, so the split "
    "that you return is not the one that you scored.",
)
THRESHOLD_OFF_BY_ONE = Misconception(
    "threshold-off-by-one",
    "Your threshold is a row away from the cut that you scored. Rows equal to it go left.",
)
UNWEIGHTED_CHILDREN = Misconception(
    "unweighted-children",
    "You give both sides the same weight. Each should count in proportion to its rows.",
)
ENTROPY_CRITERION = Misconception(
    "entropy-criterion", "You sweep with entropy. This exercise asks for Gini impurity."
)
FIRST_FEATURE_ONLY = Misconception(
    "first-feature-only", "You only ever split on the first feature. Each needs a sweep of its own."
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("cheapest")
def last_of_equals(cheapest, costs):
    return len(costs) - 1 - cheapest(costs[::-1])


@LABELS_LEFT_BEHIND.instead_of("in_order")
def values_alone(_, column, classes):
    return np.sort(column), classes


def cutting_anywhere(order_of):
    """Which cut looks best among equal values depends on how the sort left their rows."""

    def wrong(fast_split, X, y):
        orders = np.column_stack([order_of(column, y) for column in X.T])
        if (split := fast_split(np.argsort(orders, axis=0).astype(float), y)) is None:
            return None
        feature, cut = split[0], int(split[1])
        values = X[orders[:, feature], feature]
        return feature, values[min(cut, len(values) - 1)]

    return wrong


for order_of in (
    lambda column, y: np.argsort(column, kind="stable"),
    lambda column, y: np.lexsort([y, column]),
):
    CUTS_EQUAL_VALUES.instead_of("fast_split")(cutting_anywhere(order_of))


@THRESHOLD_OFF_BY_ONE.instead_of("threshold")
def first_value_on_the_right(_, values, cut):
    return values[cut + 1]


@UNWEIGHTED_CHILDREN.instead_of("weighted")
def unweighted(_, sizes, impurities):
    return impurities


@ENTROPY_CRITERION.instead_of("impurity")
def entropy(_, counts, sizes):
    p = counts / sizes
    return -np.sum(p * np.log2(np.where(p > 0, p, 1)), axis=0)


@FIRST_FEATURE_ONLY.instead_of("features")
def first_column(features, X):
    return features(X)[:1]


def probes(rng):
    def shuffled(labels, *columns):
        order = rng.permutation(len(labels))
        return case(1.0 + np.column_stack(columns)[order], np.array(labels)[order])

    # The shortest runs of labels on which equal weights or entropy choose wrongly.
    telling = "00101 00010 001200 001202 001220 010210 011021 00001203 01100120"
    for pattern in telling.split():
        yield shuffled([int(digit) for digit in pattern], np.arange(len(pattern)))
    for rows in [3, 4, 5, 6, 7, 8] * 3:
        yield shuffled(np.arange(rows) % 2, rng.permutation(rows), rng.permutation(rows))
    for zeros, ones in ((1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (1, 3)):
        labels, rows = [0] * zeros + [1] * ones, np.arange(zeros + ones)
        yield case(np.full((len(rows), 1), 2.0), labels)
        yield case(1.0 + (rows[:, None] > zeros), labels)
        yield shuffled([WORDS[label] for label in labels], rows)


def explain(got, X, y):
    return explain_splits(got, fast_split(X, y), X, y)
