"""Work through the first wrong node of a tree of thresholds."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from grader.author import Figure, Wrong, show

from .split_working import cost_step
from .splits import Split, gini
from .tree_drawing import draw_tree
from .tree_flaws import Flaw, arrivals, marked
from .tree_growth import Growth, Rules, growth_of
from .trees import Tree


def explain_growth(
    got: Any, right: Tree, X: NDArray[Any], y: NDArray[Any], rules: Rules
) -> Iterator[str | Figure]:
    try:
        growth = growth_of(got, X, y, rules)
    except Wrong:
        yield draw_tree(right, "A right tree.")
        return
    if flaw := growth.flaw:
        yield from flaw_steps(growth, flaw)
        yield marked(growth.trees[0], flaw)


def flaw_steps(growth: Growth, flaw: Flaw) -> Iterator[str]:
    at, regression = flaw.at, growth.rules.regression
    X, y = growth.X[at.rows], growth.y[at.rows]
    step = _variance_step if regression else cost_step
    yield arrivals(flaw, growth.y, "targets" if regression else "labels")
    if flaw.kind in ("early", "deep"):
        yield (
            f"Its depth, the number of splits above it, is {len(at.path)}. A node may be split "
            f"while its depth is below `max_depth`, which is {growth.rules.max_depth}."
        )
    if flaw.kind in ("early", "split"):
        measure = f"variance is {y.var():.4g}" if regression else f"Gini impurity is {gini(y):.4g}"
        yield f"Before any split, their {measure}."
        yield step("The best split", X, y, growth.best_split(at))
    if flaw.kind in ("split", "empty", "small"):
        yield step("Your split", X, y, (at.node["feature"], at.node["threshold"]))


def _variance_step(whose: str, X: NDArray[Any], y: NDArray[Any], split: Split) -> str:
    left = X[:, split[0]] <= split[1]
    sides = [side for side in (y[left], y[~left]) if len(side)]
    terms = " + ".join(f"{len(side)}/{len(y)} × {side.var():.4g}" for side in sides)
    cost = sum(len(side) * side.var() for side in sides) / len(y)
    return (
        f"{whose}, feature {split[0]} ≤ {show(split[1])}, sends `{show(y[left])}` left and "
        f"`{show(y[~left])}` right. Cost: {terms} = {cost:.4g}."
    )
