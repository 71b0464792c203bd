"""Mistakes in growing a tree of thresholds, whatever its leaves predict.

They replace these steps of a reference: `candidates(...)`, `weights(n_left, n_right)`,
`grow(X, ...)`, `at_limit(depth, max_depth)` and `features_below(features, used)`.
"""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from grader.author import Misconception, tie_break

Step = Callable[..., Any]

DEPTH_OFF_BY_ONE = Misconception(
    "depth-off-by-one",
    "Your depth limit is off by one. The root is at depth 0, and `max_depth` is the most splits "
    "that a row may pass.",
)
DEPTH_IGNORED = Misconception(
    "depth-ignored",
    "Your tree grows on past `max_depth`. Does each recursive call know that it is a level lower?",
)
UNWEIGHTED_CHILDREN = Misconception(
    "unweighted-children",
    "You give both sides of a split the same weight. Each should count in proportion to its rows.",
)
FEATURE_USED_ONCE = Misconception(
    "feature-used-once",
    "You drop a feature once you have split on it. That suits categories, but a column of "
    "numbers can be cut again at another threshold.",
)
STRICT_LESS_THAN = Misconception(
    "strict-less-than",
    "You score rows that equal the threshold as going right. The contract sends them left.",
)


@tie_break("candidates")
def last_of_equals(candidates: Step, *arguments: Any) -> Any:
    return candidates(*arguments)[::-1]


@DEPTH_OFF_BY_ONE.instead_of("at_limit")
def _one_more(at_limit: Step, depth: int, max_depth: int) -> Any:
    return at_limit(depth, max_depth + 1)


@DEPTH_OFF_BY_ONE.instead_of("at_limit")
def _one_fewer(at_limit: Step, depth: int, max_depth: int) -> Any:
    return at_limit(depth, max_depth - 1)


@DEPTH_IGNORED.instead_of("at_limit")
def _always_the_root(at_limit: Step, depth: int, max_depth: int) -> Any:
    return at_limit(0, max_depth)


@UNWEIGHTED_CHILDREN.instead_of("weights")
def _halves(_: Step, n_left: NDArray[Any], n_right: NDArray[Any]) -> tuple[float, float]:
    return 0.5, 0.5


@FEATURE_USED_ONCE.instead_of("features_below")
def _without_it(_: Step, features: list[int], used: int) -> list[int]:
    return [feature for feature in features if feature != used]


@STRICT_LESS_THAN.instead_of("grow")
def _first_value_on_the_right(grow: Step, X: NDArray[Any], *arguments: Any) -> Any:
    node = grow(X, *arguments)
    if "feature" in node:
        column = X[:, node["feature"]]
        node["threshold"] = column[column > node["threshold"]].min()
    return node
