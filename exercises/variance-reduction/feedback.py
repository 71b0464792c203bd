import numpy as np

from grader.author import Misconception, case

from ..shared.branch_mistakes import (
    NUMBERED_BRANCHES_ONLY,
    TWO_BRANCHES_ONLY,
    fall_mistakes,
    fall_steps,
    unweighted_branches,
)
from ..shared.branches import BRANCH_NAMES, uneven_branches
from ..shared.label_mistakes import rounding
from .reference import variance

axes = {"targets": "rows", "groups": "rows"}

SAMPLE_VARIANCE = Misconception(
    "sample-variance",
    "Your variance divides by one less than the number of rows. Use the population variance.",
)
SUM_OF_SQUARES = Misconception(
    "sum-of-squares", "You add up the squared deviations, but a variance is their mean."
)
STANDARD_DEVIATION = Misconception(
    "standard-deviation", "You measure the fall in standard deviation. A variance takes no root."
)
UNWEIGHTED_BRANCHES = unweighted_branches()
REMAINDER_ONLY, REVERSED_SUBTRACTION = fall_mistakes("variance")
ROUNDED = rounding("variance_reduction")


@SAMPLE_VARIANCE.instead_of("variance")
def corrected(variance, targets):
    return variance(targets) * len(targets) / (len(targets) - 1)


@SAMPLE_VARIANCE.instead_of("variance")
def corrected_with_a_guard(variance, targets):
    return variance(targets) * len(targets) / max(len(targets) - 1, 1)


@SAMPLE_VARIANCE.instead_of("variance")
def corrected_in_plain_python(variance, targets):
    return float(variance(targets)) * len(targets) / (len(targets) - 1)


@SUM_OF_SQUARES.instead_of("variance")
def undivided(variance, targets):
    return variance(targets) * len(targets)


@SUM_OF_SQUARES.instead_of("variance_reduction")
def undivided_throughout(variance_reduction, targets, groups):
    return variance_reduction(targets, groups) * len(targets)


@STANDARD_DEVIATION.instead_of("variance")
def rooted(variance, targets):
    return np.sqrt(variance(targets))


def probes(rng):
    def targets(rows):
        return rng.permutation(12)[:rows].astype(float)

    for rows in [3, 4, 5, 6, 7, 8] * 5:
        yield case(targets(rows), rng.permutation(np.arange(rows) < (rows - 1) // 2).astype(int))
    for rows in range(5, 11):
        yield case(targets(rows), uneven_branches(rng, 3, rows))
        yield case(targets(rows), np.array(BRANCH_NAMES)[uneven_branches(rng, 2, rows)])


def explain(got, targets, groups):
    return fall_steps("variance", variance, targets, groups)
