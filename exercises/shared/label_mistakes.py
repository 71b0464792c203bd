"""Mistakes in handling class labels, and the first steps in working out an impurity."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Misconception, show

EMPTY_INPUT = Misconception(
    "empty-input", "An empty array needs care: it has no proportions, and its impurity is 0."
)
BINARY_ONLY = Misconception(
    "binary-only", "Your function handles two classes at most. Every class present must count."
)


@EMPTY_INPUT.fails_when
def _is_empty(labels: NDArray[Any]) -> bool:
    return len(labels) == 0


@BINARY_ONLY.fails_when
def _has_third_class(labels: NDArray[Any]) -> bool | None:
    classes = set(labels.tolist())
    if len(classes) > 2:
        return True
    return False if classes in ({0, 1}, set()) else None


def integer_labels_only(position: int) -> Misconception:
    """For a function whose argument at this position holds the labels."""
    mistake = Misconception(
        "integer-labels-only",
        "Your function relies on the labels being 0, 1, 2 and so on. A label is only a name: it "
        "may be a string or any integer, so compare labels, and never index or add with them.",
    )

    @mistake.fails_when
    def has_other_labels(*arguments: Any) -> bool | None:
        labels = arguments[position]
        classes = set(labels.tolist())
        if labels.dtype.kind == "U":
            return True
        return False if classes == set(range(len(classes))) else None

    return mistake


def rounding(function: str) -> Misconception:
    """Declare it last, so that it rounds what any other mistake returns."""
    rounded = Misconception("rounded", "Your result is rounded too far. Return it unrounded.")

    def to(places: int) -> Callable[..., float]:
        return lambda right, *arguments: round(right(*arguments), places)

    for places in (1, 2, 3):
        rounded.instead_of(function)(to(places))
    return rounded


def counting_steps(labels: NDArray[Any]) -> tuple[list[str], list[str]]:
    """The steps that count the classes, and each class's proportion as a fraction."""
    classes, counts = np.unique(labels, return_counts=True)
    fractions = [f"{count}/{len(labels)}" for count in counts]
    tally = ", ".join(f"{n} of `{show(name)}`" for name, n in zip(classes, counts, strict=True))
    return [f"Class counts: {tally}.", f"Proportions: {', '.join(fractions)}."], fractions
