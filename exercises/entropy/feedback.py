import math

import numpy as np

from grader.author import Misconception, show

from ..shared.label_mistakes import (
    BINARY_ONLY,
    EMPTY_INPUT,
    counting_steps,
    integer_labels_only,
    rounding,
)
from ..shared.labels import small_lists as probes
from .reference import entropy

axes = {"labels": "rows"}

NATURAL_LOG = Misconception("natural-log", "Your entropy is in nats: use log base 2.")
LOG_BASE_10 = Misconception("log-base-10", "Your logarithm is to base 10. Bits need base 2.")
MISSING_MINUS = Misconception(
    "missing-minus",
    "Your entropy has the wrong sign. The log of a proportion is negative, and entropy never is.",
)
LOG_OF_ZERO = Misconception(
    "log-of-zero",
    "You take the log of 0 for a class that is absent. Such a class adds nothing to the entropy.",
)
UNWEIGHTED_LOGS = Misconception(
    "unweighted-logs", "You add up the logs without weighting each by its class's proportion."
)
COUNTS_NOT_PROPORTIONS = Misconception(
    "counts-not-proportions",
    "You use each class's count where the formula has its proportion of the rows.",
)
NORMALISED = Misconception(
    "normalised",
    "Your entropy is scaled to stay at or below 1. In bits, three or more classes can exceed 1.",
)
INTEGER_LABELS_ONLY = integer_labels_only(0)
ROUNDED = rounding("entropy")


@NATURAL_LOG.instead_of("surprise")
def in_nats(surprise, p):
    return surprise(p) * math.log(2)


@LOG_BASE_10.instead_of("surprise")
def in_digits(surprise, p):
    return surprise(p) * math.log10(2)


@MISSING_MINUS.instead_of("surprise")
def negated(surprise, p):
    return -surprise(p)


def log_of_absent_class(is_absent, log_of_zero):
    def wrong(entropy, labels):
        counted = labels.dtype.kind == "i" and len(labels) and labels.min() >= 0
        return log_of_zero() if counted and is_absent(labels) else entropy(labels)

    LOG_OF_ZERO.instead_of("entropy")(wrong)


# Counting by index misses a class wherever there is a gap; p and 1 − p, when the list is pure.
for is_absent in (lambda y: 0 in np.bincount(y), lambda y: len(set(y)) == 1):
    log_of_absent_class(is_absent, lambda: math.nan)  # as NumPy does
    log_of_absent_class(is_absent, lambda: math.log2(0))  # raises


@UNWEIGHTED_LOGS.instead_of("surprise")
def unweighted(surprise, p):
    return surprise(p) / p


@COUNTS_NOT_PROPORTIONS.instead_of("proportions")
def counts(proportions, labels):
    return proportions(labels) * len(labels)


@NORMALISED.instead_of("surprise")
def to_base_of_classes(surprise, p):
    return surprise(p) / math.log2(max(len(p), 2))


def explain(got, labels):
    if len(labels) == 0:
        yield "There are no labels, so nothing is uncertain: the entropy is 0."
        return
    steps, fractions = counting_steps(labels)
    yield from steps
    terms = " − ".join(f"{p} × log₂({p})" for p in fractions)
    yield f"Entropy = −{terms} = {show(entropy(labels))}."
