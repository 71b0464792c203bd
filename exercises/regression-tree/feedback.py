import numpy as np

from grader.author import Misconception, case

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
from ..shared.tree_tables import in_a_row
from ..shared.tree_working import explain_growth
from .reference import regression_tree

axes = {"X": "rows features", "y": "rows", "max_depth": "", "min_leaf": ""}

MEDIAN_LEAF = Misconception(
    "median-leaf", "Your leaves predict the median. Squared error is least at the mean."
)
MIN_LEAF_ON_PARENT = Misconception(
    "min-leaf-on-parent",
    "You let a split leave fewer than `min_leaf` rows on a side. The limit is on both sides of "
    "each split that you try, not on the node being split.",
)
MIN_LEAF_STRICT = Misconception(
    "min-leaf-strict", "You refuse a side with exactly `min_leaf` rows. That many is enough."
)
GIVES_UP_ON_SMALL_SIDE = Misconception(
    "gives-up-on-small-side",
    "When the best split of all leaves too few rows on a side, you stop. Another split may "
    "still be allowed, and worth making.",
)


@MEDIAN_LEAF.instead_of("centre")
def median(_, y):
    return np.median(y)


@MIN_LEAF_ON_PARENT.instead_of("candidates")
def of_any_size(candidates, X, features, min_leaf):
    return candidates(X, features, 1)


@MIN_LEAF_ON_PARENT.instead_of("candidates")
def of_large_parents(candidates, X, features, min_leaf):
    return candidates(X, features, 1) if len(X) >= 2 * min_leaf else []


@MIN_LEAF_STRICT.instead_of("large_enough")
def larger(large_enough, rows, min_leaf):
    return large_enough(rows, min_leaf + 1)


@GIVES_UP_ON_SMALL_SIDE.instead_of("best_split")
def checked_afterwards(best_split, X, y, features, min_leaf):
    split = best_split(X, y, features, 1)
    return split if split == best_split(X, y, features, min_leaf) else None


def probes(rng):
    for rows, max_depth, min_leaf in [
        (4, 1, 1),
        (5, 1, 1),
        (5, 2, 1),
        (6, 2, 1),
        (5, 2, 2),
        (6, 1, 2),
    ] * 4:
        y = rng.choice(20, rows, replace=False).astype(float)
        yield case(in_a_row(rng, y), y, max_depth, min_leaf)
    for y in ([0, 1, 2, 9], [9, 2, 0, 1], [1, 3, 2, 4, 15], [15, 4, 1, 3, 0]):
        yield case(in_a_row(rng, y), np.array(y, dtype=float), 1, 2)


def valid(X, y, max_depth, min_leaf):
    return max_depth >= 0 and min_leaf >= 1


def fingerprint(answer, X, y, max_depth, min_leaf):
    return signature(growth_of(answer, X, y, Rules(max_depth, min_leaf, regression=True)).flaw)


def explain(got, X, y, max_depth, min_leaf):
    right = regression_tree(X, y, max_depth, min_leaf)
    return explain_growth(got, right, X, y, Rules(max_depth, min_leaf, regression=True))
