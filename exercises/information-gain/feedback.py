import math

import numpy as np

from grader.author import Misconception

from ..shared.branch_mistakes import (
    NUMBERED_BRANCHES_ONLY,
    TWO_BRANCHES_ONLY,
    TWO_CLASSES_ONLY,
    fall_mistakes,
    fall_steps,
    unweighted_branches,
)
from ..shared.branches import small_divisions as probes
from ..shared.label_mistakes import integer_labels_only, rounding
from ..shared.splits import gini
from .reference import entropy

axes = {"labels": "rows", "groups": "rows"}

NATURAL_LOG = Misconception("natural-log", "Your gain is in nats: use log base 2.")
GINI_CRITERION = Misconception(
    "gini-criterion", "You measure the fall in Gini impurity. Information gain is that in entropy."
)
LOG_OF_ZERO = Misconception(
    "log-of-zero",
    "You take the log of 0 for a class that is absent from a branch. Such a class adds nothing to "
    "that branch's entropy.",
)
UNWEIGHTED_BRANCHES = unweighted_branches()
REMAINDER_ONLY, REVERSED_SUBTRACTION = fall_mistakes("entropy")
INTEGER_LABELS_ONLY = integer_labels_only(0)
ROUNDED = rounding("information_gain")


@NATURAL_LOG.instead_of("entropy")
def in_nats(entropy, labels):
    return entropy(labels) * math.log(2)


@GINI_CRITERION.instead_of("entropy")
def by_gini(_, labels):
    return gini(labels)


def lacks_a_class(labels, groups):
    pairs = set(zip(labels.tolist(), groups.tolist(), strict=True))
    return len(pairs) < len(set(labels.tolist())) * len(set(groups.tolist()))


@LOG_OF_ZERO.instead_of("information_gain")
def not_a_number(information_gain, labels, groups):
    return np.nan if lacks_a_class(labels, groups) else information_gain(labels, groups)


@LOG_OF_ZERO.instead_of("information_gain")
def domain_error(information_gain, labels, groups):
    return math.log2(0) if lacks_a_class(labels, groups) else information_gain(labels, groups)


def explain(got, labels, groups):
    return fall_steps("entropy", entropy, labels, groups)
