"""Work a split's cost through, and draw it beside a student's."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Figure, Line, Wrong, scatter, show

from .splits import Split, gini, read_split, split_cost


def cost_step(whose: str, X: NDArray[Any], y: NDArray[Any], split: Split) -> str:
    left = X[:, split[0]] <= split[1]
    sides = [y[left], y[~left]]
    terms = " + ".join(f"{len(side)}/{len(y)} × {gini(side):.4g}" for side in sides if len(side))
    return (
        f"{whose}, feature {split[0]} ≤ {show(split[1])}, sends `{show(sides[0])}` left and "
        f"`{show(sides[1])}` right. Cost: {terms} = {split_cost(X, y, split):.4g}."
    )


def explain_splits(
    got: Any, best: Split | None, X: NDArray[Any], y: NDArray[Any]
) -> Iterator[str | Figure]:
    try:
        yours = read_split(got, X)
    except Wrong:
        yours = None
    if best is None:
        yield "No feature takes two different values, so no threshold can separate the rows."
    else:
        yield cost_step("The best split", X, y, best)
    if yours is not None:
        yield cost_step("Your split", X, y, yours)

    used = [split[0] for split in (best, yours) if split]
    shown = sorted(list(dict.fromkeys([*used, *range(X.shape[1])]))[:2])
    lines = [
        Line(
            (1, 0) if split[0] == shown[0] else (0, 1),
            split[1],
            f"{whose}: feature {split[0]} ≤ {show(split[1])}",
            "right" if whose == "best" else "wrong",
        )
        for whose, split in (("best", best), ("yours", yours))
        if split
    ]
    if lines:
        names = (f"feature {shown[0]}", f"feature {shown[-1]}")
        caption = "The rows, with the best split and yours." if len(lines) > 1 else "The rows."
        yield scatter(np.asarray(X[:, shown]), y, caption, axes=names, lines=lines)
