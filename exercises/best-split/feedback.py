import math
from collections import Counter

import numpy as np

from grader.author import Misconception, case, tie_break

from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS
from ..shared.split_working import explain_splits
from ..shared.splits import division as fingerprint
from .reference import best_split

axes = {"X": "rows features", "y": "rows"}

UNWEIGHTED_CHILDREN = Misconception(
    "unweighted-children",
    "You give both sides the same weight, so a tiny pure side looks better than it is. "
    "Each side should count in proportion to its rows.",
)
SWAPPED_WEIGHTS = Misconception(
    "swapped-weights", "You weight each side's impurity by the other side's size."
)
STRICT_LESS_THAN = Misconception(
    "strict-less-than",
    "You score rows that equal the threshold as going right. The contract sends them left.",
)
EMPTY_SIDE = Misconception(
    "empty-side", "You try a threshold that leaves one side with no rows, and that is not a split."
)
ENTROPY_CRITERION = Misconception(
    "entropy-criterion", "You choose the split by entropy. This exercise asks for Gini impurity."
)
ERROR_CRITERION = Misconception(
    "error-criterion",
    "You choose the split by its misclassified rows. This exercise asks for Gini impurity.",
)
FIRST_FEATURE_ONLY = Misconception(
    "first-feature-only", "You only ever split on the first feature. Look at where your loop ends."
)
LAST_FEATURE_ONLY = Misconception(
    "last-feature-only",
    "You only ever split on the last feature. Is the best so far forgotten at each new column?",
)
SKIPPED_FEATURE = Misconception(
    "skipped-feature",
    "You never split on the first feature, or never on the last. Check your range.",
)
ONE_SIDE_ONLY = Misconception("one-side-only", "You judge a split by one side alone. Both count.")
COSTS_IGNORED = Misconception(
    "costs-ignored",
    "You return the first or the last split that you try, whatever it costs. "
    "Is the least cost so far kept up to date?",
)
MAXIMISES_IMPURITY = Misconception(
    "maximises-impurity", "You choose the split of greatest impurity. A good split lowers it."
)
REVERSED_PAIR = Misconception(
    "reversed-pair", "Your pair is the wrong way round: the feature comes before the threshold."
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("candidates")
def last_of_equals(candidates, columns):
    return candidates(columns)[::-1]


@UNWEIGHTED_CHILDREN.instead_of("weights")
def equal_weights(_, left, right):
    return 0.5, 0.5


@SWAPPED_WEIGHTS.instead_of("weights")
def swapped(weights, left, right):
    return weights(right, left)


@STRICT_LESS_THAN.instead_of("best_split")
def first_value_on_the_right(best_split, X, y):
    if (split := best_split(X, y)) is None:
        return None
    column = X[:, split[0]]
    return split[0], column[column > split[1]].min()


@EMPTY_SIDE.instead_of("thresholds")
def up_to_the_largest(thresholds, column):
    return [*thresholds(column), max(column)]


@EMPTY_SIDE.instead_of("best_split")
def dividing_by_no_rows(_, X, y):
    raise ZeroDivisionError


@ENTROPY_CRITERION.instead_of("impurity")
def entropy(_, labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * math.log2(p) for p in shares)


@ERROR_CRITERION.instead_of("impurity")
def error_rate(_, labels):
    return 1 - max(Counter(labels).values()) / len(labels) if labels else 0


@FIRST_FEATURE_ONLY.instead_of("candidates")
def first_column(candidates, columns):
    return [split for split in candidates(columns) if split[0] == 0]


@LAST_FEATURE_ONLY.instead_of("candidates")
def last_column(candidates, columns):
    return [split for split in candidates(columns) if split[0] == len(columns) - 1]


@SKIPPED_FEATURE.instead_of("candidates")
def all_but_the_first(candidates, columns):
    return [split for split in candidates(columns) if split[0] > 0]


@SKIPPED_FEATURE.instead_of("candidates")
def all_but_the_last(candidates, columns):
    return [split for split in candidates(columns) if split[0] < len(columns) - 1]


@COSTS_IGNORED.instead_of("cost")
def all_alike(_, left, right):
    return 0


@ONE_SIDE_ONLY.instead_of("cost")
def left_alone(cost, left, right):
    return cost(left, left)


@ONE_SIDE_ONLY.instead_of("cost")
def purer(cost, left, right):
    return min(cost(side, side) for side in (left, right) if side)


@MAXIMISES_IMPURITY.instead_of("cost")
def negated(cost, left, right):
    return -cost(left, right)


@REVERSED_PAIR.instead_of("best_split")
def threshold_first(best_split, X, y):
    split = best_split(X, y)
    return split and split[::-1]


def probes(rng):
    def table(labels, features=1):
        columns = [np.arange(len(labels))] + [
            rng.permutation(len(labels)) for _ in range(1, features)
        ]
        return case(1.0 + rng.permutation(np.column_stack(columns), axis=1), labels)

    # The shortest runs of labels on which other weights, entropy or the error rate choose wrongly.
    telling = "0010 0100 00010 00101 001200 001202 001220 010210 011021 00001203 01100120 01200220"
    unweighted_entropy = "00101120 00101210 00101212 00102110"
    for pattern in [*telling.split(), *unweighted_entropy.split()]:
        yield table([int(digit) for digit in pattern])
    for rows in [3, 4, 5, 6, 7, 8, 9, 10] * 4:
        labels = rng.permutation(np.arange(rows) % rng.integers(2, 4))
        yield table(labels, 2 + rows % 2)
    # Repeated values keep the outermost splits from being pure, and so from always tying.
    for rows in [8, 10, 12, 14] * 4:
        labels = rng.permutation(np.arange(rows) % rng.integers(2, 5))
        yield case(rng.permuted(np.tile(np.arange(rows) % 4.0, (2, 1)), axis=1).T, labels)
    for labels in ([0, 1], [0, 0, 1], [0, 1, 1, 1], [0, 0, 1, 1, 1]):
        yield table([WORDS[label] for label in labels])
        yield case(np.full((len(labels), 1), 2.0), labels)


def explain(got, X, y):
    return explain_splits(got, best_split(X, y), X, y)
