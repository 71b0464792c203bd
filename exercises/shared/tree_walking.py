"""Mistakes in sending a row down a tree, for references with a step `goes_left(node, row)`."""

from collections.abc import Callable
from typing import Any

from grader.author import Misconception

from .trees import Tree

GoesLeft = Callable[[Tree, Any], bool]

STRICT_LESS_THAN = Misconception(
    "strict-less-than",
    "You send a row that equals the threshold right. The contract sends it left.",
)
SWAPPED_SIDES = Misconception(
    "swapped-sides", "You send small values right and large ones left. It is the other way round."
)


@STRICT_LESS_THAN.instead_of("goes_left")
def _below(_: GoesLeft, node: Tree, row: Any) -> bool:
    return bool(row[node["feature"]] < node["threshold"])


@SWAPPED_SIDES.instead_of("goes_left")
def _above(goes_left: GoesLeft, node: Tree, row: Any) -> bool:
    return not goes_left(node, row)
