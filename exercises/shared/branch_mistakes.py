"""Mistakes in handling a split's branches, and the steps in working out what a split gains."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Misconception, show

from .label_mistakes import BINARY_ONLY

Branches = list[NDArray[Any]]

TWO_BRANCHES_ONLY = Misconception(
    "two-branches-only", "Your function handles two branches at most. A split may have any number."
)
NUMBERED_BRANCHES_ONLY = Misconception(
    "numbered-branches-only",
    "Your function relies on the branches being 0, 1, 2 and so on. A branch's name may be a string "
    "or any integer, so find out which names occur.",
)
TWO_CLASSES_ONLY = Misconception(BINARY_ONLY.id, BINARY_ONLY.hint)


@TWO_BRANCHES_ONLY.fails_when
def _has_third_branch(_: NDArray[Any], groups: NDArray[Any]) -> bool | None:
    return _more_than_two(groups)


@TWO_CLASSES_ONLY.fails_when
def _has_third_class(labels: NDArray[Any], _: NDArray[Any]) -> bool | None:
    return _more_than_two(labels)


@NUMBERED_BRANCHES_ONLY.fails_when
def _has_other_names(_: NDArray[Any], groups: NDArray[Any]) -> bool | None:
    names = set(groups.tolist())
    if groups.dtype.kind == "U":
        return True
    return False if names == set(range(len(names))) else None


def _more_than_two(names: NDArray[Any]) -> bool | None:
    distinct = set(names.tolist())
    return False if distinct == {0, 1} else len(distinct) > 2 or None


def unweighted_branches() -> Misconception:
    """For a reference whose `weights(branches)` gives each branch's share of the rows."""
    mistake = Misconception(
        "unweighted-branches",
        "You give every branch the same weight. Each should count in proportion to its rows.",
    )

    @mistake.instead_of("weights")
    def averaged(_: object, branches: Branches) -> list[float]:
        return [1 / len(branches)] * len(branches)

    @mistake.instead_of("weights")
    def summed(_: object, branches: Branches) -> list[float]:
        return [1] * len(branches)

    return mistake


def fall_mistakes(measure: str) -> tuple[Misconception, Misconception]:
    """For a reference whose `fall(before, after)` is the answer."""
    remainder = Misconception(
        "remainder-only",
        f"You return the {measure} that is left after the split, not how far it has fallen.",
    )
    backwards = Misconception(
        "reversed-subtraction",
        f"Your result has the wrong sign. A useful split lowers the {measure}, and scores above 0.",
    )
    remainder.instead_of("fall")(lambda _, before, after: after)
    backwards.instead_of("fall")(lambda fall, before, after: -fall(before, after))
    return remainder, backwards


def fall_steps(
    name: str, measure: Callable[[NDArray[Any]], float], values: NDArray[Any], groups: NDArray[Any]
) -> Iterator[str]:
    before, after, terms = measure(values), 0.0, []
    yield f"Before the split, `{show(values)}` has {name} {before:.4g}."
    for group in np.unique(groups):
        branch = values[groups == group]
        own = measure(branch)
        yield f"Branch `{show(group)}` holds `{show(branch)}`, with {name} {own:.4g}."
        terms.append(f"{len(branch)}/{len(values)} × {own:.4g}")
        after += len(branch) / len(values) * own
    yield f"Weighted by size, that leaves {' + '.join(terms)} = {after:.4g}."
    yield f"The {name} falls by {before:.4g} − {after:.4g} = {round(before - after, 12) + 0:.4g}."
