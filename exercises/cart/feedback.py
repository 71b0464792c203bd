from collections import Counter

import numpy as np

from grader.author import Misconception, case, tie_break

from ..shared.label_mistakes import integer_labels_only
from ..shared.labels import WORDS
from ..shared.tree_flaws import signature
from ..shared.tree_growth import Rules, growth_of
from ..shared.tree_mistakes import (
    DEPTH_IGNORED,
    DEPTH_OFF_BY_ONE,
    FEATURE_USED_ONCE,
    STRICT_LESS_THAN,
    UNWEIGHTED_CHILDREN,
    last_of_equals,
)
from ..shared.tree_tables import conflicting, in_a_row
from ..shared.tree_working import explain_growth
from .reference import cart

axes = {"X": "rows features", "y": "rows", "max_depth": ""}

ENTROPY_CRITERION = Misconception(
    "entropy-criterion", "You choose splits by entropy. This exercise asks for Gini impurity."
)
SPLITS_PURE_NODES = Misconception(
    "splits-pure-nodes",
    "You go on splitting rows that all have one label. Such a node has nothing left to learn.",
)
LEAF_NOT_MAJORITY = Misconception(
    "leaf-not-majority",
    "Your leaves take the first, smallest or largest label. A leaf that is still mixed needs a "
    "vote among its rows.",
)
INSEPARABLE_ROWS = Misconception(
    "inseparable-rows",
    "Your function fails when equal rows have different labels. No threshold separates them, so "
    "there is no best split to be had.",
)
INTEGER_LABELS_ONLY = integer_labels_only(1)


@tie_break("majority")
def last_of_tied_labels(_, y):
    votes = Counter(y.tolist())
    return max(reversed(votes), key=votes.get)


@ENTROPY_CRITERION.instead_of("impurity")
def entropy(_, shares):
    return -np.nansum(shares * np.log2(shares), axis=1)


@SPLITS_PURE_NODES.instead_of("is_pure")
def never_pure(_, y):
    return False


@LEAF_NOT_MAJORITY.instead_of("majority")
def first_label(_, y):
    return y[0]


@LEAF_NOT_MAJORITY.instead_of("majority")
def smallest_label(_, y):
    return min(y)


@LEAF_NOT_MAJORITY.instead_of("majority")
def largest_label(_, y):
    return max(y)


@INSEPARABLE_ROWS.fails_when
def equal_rows_disagree(X, y, max_depth):
    if not conflicting(X, y):
        return False
    return True if (X[0] == X).all() and max_depth > 0 else None


def probes(rng):
    # Short runs of labels on which other weights, measures, votes or limits go wrong.
    for depth, patterns in {
        1: "0010 0100 00010 00101 10011 01100 10022 20011 0110222 1001222 "
        "001200 001202 001220 010210 011021 00001203 01100120",
        2: "001 0112 0110 01100 011222 0110000 0112222 01122220",
        3: "0011 01222 100222",
    }.items():
        for pattern in patterns.split():
            y = [int(digit) for digit in pattern]
            yield case(in_a_row(rng, y), y, depth)
    for rows in (5, 6, 7, 8):
        y = rng.permutation(np.arange(rows) % 3)
        yield case(in_a_row(rng, y, 2), y, 2)
    for y in ([0, 1], [0, 0, 1], [0, 1, 1], [0, 1, 1, 1]):
        yield case(in_a_row(rng, y), [WORDS[label] for label in y], 1)
        yield case(np.full((len(y), 1), 2.0), y, 2)


def valid(X, y, max_depth):
    return max_depth >= 0


def fingerprint(answer, X, y, max_depth):
    return signature(growth_of(answer, X, y, Rules(max_depth)).flaw)


def explain(got, X, y, max_depth):
    return explain_growth(got, cart(X, y, max_depth), X, y, Rules(max_depth))
