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
from .reference import gini

axes = {"labels": "rows"}

COUNTS_NOT_PROPORTIONS = Misconception(
    "counts-not-proportions",
    "You use each class's count where the formula has its proportion of the rows.",
)
MISSING_SQUARE = Misconception(
    "missing-square",
    "Your result is what unsquared proportions give, and those always add up to 1. Check the "
    "power in the formula: in Python it is `**`, and it applies to each proportion.",
)
MISSING_ONE_MINUS = Misconception(
    "missing-one-minus",
    "You return the chance that two labels match. Impurity is the chance that they differ.",
)
DIVIDED_ONCE = Misconception(
    "divided-once", "You square each count, but not the total that you divide it by."
)
DIVIDED_BY_CLASSES = Misconception(
    "divided-by-classes", "You divide each count by the number of classes, not the number of rows."
)
WHOLE_DIVISION = Misconception(
    "integer-division", "Your proportions are cut to whole numbers: `//` drops the fraction."
)
INTEGER_LABELS_ONLY = integer_labels_only(0)
ROUNDED = rounding("gini")


@COUNTS_NOT_PROPORTIONS.instead_of("proportions")
def counts(proportions, labels):
    return proportions(labels) * len(labels)


@MISSING_SQUARE.instead_of("chance_of_a_match")
def unsquared(_, p):
    return np.sum(p)


@MISSING_ONE_MINUS.instead_of("chance_of_a_match")
def complement(chance_of_a_match, p):
    return 1 - chance_of_a_match(p)


@DIVIDED_ONCE.instead_of("proportions")
def over_root_of_total(proportions, labels):
    return proportions(labels) * np.sqrt(len(labels))


@DIVIDED_BY_CLASSES.instead_of("proportions")
def over_classes(proportions, labels):
    return proportions(labels) * len(labels) / len(np.unique(labels))


@WHOLE_DIVISION.instead_of("proportions")
def floored(proportions, labels):
    return np.floor(proportions(labels))


def explain(got, labels):
    if len(labels) == 0:
        yield "There are no labels, so nothing is mixed: the impurity is 0."
        return
    steps, fractions = counting_steps(labels)
    yield from steps
    yield f"Gini = 1 − {' − '.join(f'({p})²' for p in fractions)} = {show(gini(labels))}."
