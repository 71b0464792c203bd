import numpy as np

from grader.author import Misconception, case, show

from ..shared.labels import WORDS
from ..shared.metrics import rounding_each
from .reference import classification_metrics

axes = {"y_true": "rows", "y_pred": "rows"}

TRUE_POSITIVES_ONLY = Misconception(
    "true-positives-only",
    "Your accuracy counts only the positive rows that were predicted rightly. Every class counts.",
)
MERGED_NEGATIVES = Misconception(
    "merged-negatives",
    "Your accuracy treats all the classes that are not positive as one. Taking one of them for "
    "another is still a wrong prediction.",
)
SPECIFICITY_FOR_RECALL = Misconception(
    "specificity-for-recall",
    "Your recall is about the rows that are not positive, which makes it specificity.",
)
SWAPPED_PRECISION_RECALL = Misconception(
    "swapped-precision-recall",
    "Your precision and recall have changed places. Check the order that you return them in, and "
    "which of your counts is the false positives.",
)
POSITIVE_IS_ONE = Misconception(
    "positive-is-one", "You take 1 as the positive class. It is whichever label `positive` names."
)
PERCENTAGES = Misconception("percentages", "You return percentages. Return shares from 0 to 1.")
ZERO_DENOMINATOR = Misconception(
    "zero-denominator",
    "When no row is predicted positive, or none is truly positive, one of the fractions is 0 / 0. "
    "The prompt says what to return for it.",
)
ROUNDED = rounding_each("classification_metrics")


@TRUE_POSITIVES_ONLY.instead_of("accuracy")
def hits_alone(_, y_true, y_pred, positive):
    return np.mean((y_true == positive) & (y_pred == positive))


@MERGED_NEGATIVES.instead_of("accuracy")
def positive_or_not(_, y_true, y_pred, positive):
    return np.mean((y_true == positive) == (y_pred == positive))


@SPECIFICITY_FOR_RECALL.instead_of("recall")
def specificity(recall, truly, predicted):
    return recall(~truly, ~predicted)


@SWAPPED_PRECISION_RECALL.instead_of("classification_metrics")
def swapped(classification_metrics, y_true, y_pred, positive):
    return classification_metrics(y_pred, y_true, positive)


@POSITIVE_IS_ONE.instead_of("classification_metrics")
def always_one(classification_metrics, y_true, y_pred, positive):
    return classification_metrics(y_true, y_pred, 1)


@PERCENTAGES.instead_of("classification_metrics")
def per_hundred(classification_metrics, *arguments):
    return [100 * each for each in classification_metrics(*arguments)]


@ZERO_DENOMINATOR.fails_when
def lacks_positives(y_true, y_pred, positive):
    return positive not in y_true or positive not in y_pred


def probes(rng):
    def rows(classes, *cells):
        """So many rows for each cell of the confusion matrix, read across."""
        return np.array(np.divmod(np.repeat(range(classes**2), cells), classes))

    for cells in ((0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1), (1, 0, 1, 1), (0, 2, 0, 1)):
        yield case(*rows(2, *cells), 1)
    for positive in [1, 1, 1, 0] * 7:
        yield case(*rows(2, *rng.integers([1, 0, 0, 1], 4)), positive)
    for positive in [1, 1, 2] * 2:
        yield case(*rows(3, 0, rng.integers(3), 1, 0, 1, 0, rng.integers(2), 0, 1), positive)
    for count in (1, 2, 3):
        yield case(*np.array(WORDS)[rows(2, 1, count, 0, 1)], WORDS[1])
        yield case(*rows(2, count, 0, 1, 0), 1)
        yield case(*rows(2, count, 1, 0, 0), 1)


def explain(got, y_true, y_pred, positive):
    accuracy, precision, recall = classification_metrics(y_true, y_pred, positive)
    truly, predicted = y_true == positive, y_pred == positive
    tp, fp, fn = np.sum(truly & predicted), np.sum(~truly & predicted), np.sum(truly & ~predicted)
    right = np.sum(y_true == y_pred)
    yield f"Accuracy = right rows / all rows = {right}/{len(y_true)} = {show(accuracy)}."
    yield f"With `{show(positive)}` as the positive class, TP = {tp}, FP = {fp} and FN = {fn}."
    for name, errors, count, value in (
        ("Precision", "FP", fp, precision),
        ("Recall", "FN", fn, recall),
    ):
        result = f" = {show(value)}" if tp + count else ", which counts as 0"
        yield f"{name} = TP / (TP + {errors}) = {tp}/{tp + count}{result}."
