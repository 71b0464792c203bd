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
from .reference import misclassification_error

axes = {"labels": "rows"}

COUNTS_NOT_PROPORTIONS = Misconception(
    "counts-not-proportions", "You use a count of rows where the formula has a proportion."
)
RAREST_CLASS = Misconception(
    "rarest-class",
    "You go by the rarest class. A leaf predicts the most common one, and is wrong on all the "
    "other classes, however many there are.",
)
GINI_INSTEAD = Misconception(
    "gini-instead", "You return the Gini impurity. Here only the largest class matters."
)
MISSING_ONE_MINUS = Misconception(
    "missing-one-minus",
    "You return the share of rows that the leaf gets right. The error is the share it gets wrong.",
)
INTEGER_LABELS_ONLY = integer_labels_only(0)
ROUNDED = rounding("misclassification_error")


@COUNTS_NOT_PROPORTIONS.instead_of("proportions")
def counts(proportions, labels):
    return proportions(labels) * len(labels)


@COUNTS_NOT_PROPORTIONS.instead_of("misclassification_error")
def number_wrong(misclassification_error, labels):
    return misclassification_error(labels) * len(labels)


@RAREST_CLASS.instead_of("share_predicted_right")
def wrong_on_the_rarest_alone(_, p):
    return 1 - np.min(p)


@RAREST_CLASS.instead_of("share_predicted_right")
def predicting_the_rarest(_, p):
    return np.min(p)


@GINI_INSTEAD.instead_of("share_predicted_right")
def chance_of_a_match(_, p):
    return np.sum(p**2)


@MISSING_ONE_MINUS.instead_of("share_predicted_right")
def complement(share_predicted_right, p):
    return 1 - share_predicted_right(p)


def explain(got, labels):
    if len(labels) == 0:
        yield "There are no labels, so none is misclassified: the error is 0."
        return
    steps, _ = counting_steps(labels)
    yield from steps
    most = np.unique(labels, return_counts=True)[1].max()
    yield (
        f"The largest is {most}/{len(labels)}, so the error is 1 − {most}/{len(labels)} = "
        f"{show(misclassification_error(labels))}."
    )
