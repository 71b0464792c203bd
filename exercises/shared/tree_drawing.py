"""Draw a tree, and put a row's way through it into words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from grader.author import Figure, Node, show, tree

from .trees import Path, Tree, children, is_leaf, route

FIRST_WRONG = "first wrong node"
_ANSWERS = {"left": "yes", "right": "no"}


def draw_tree(
    root: Tree,
    caption: str,
    marks: Mapping[Path, str] | None = None,
    *,
    names: Sequence[str] = (),
    predictions: bool = False,
) -> Figure:
    """`names` are the features'. With `predictions`, splits show theirs too."""

    def drawn(node: Tree, path: Path) -> Node:
        if is_leaf(node):
            text = _plain(node["predict"])
        else:
            text = question(node, names) + (f"  ({_plain(node['predict'])})" if predictions else "")
        branches = [
            (step if "branches" in node else _ANSWERS[step], drawn(child, (*path, step)))
            for step, child in children(node).items()
        ]
        return Node(text, branches, (marks or {}).get(path, ""))

    return tree(drawn(root, ()), caption)


def question(split: Tree, names: Sequence[str] = ()) -> str:
    name = names[split["feature"]] if names else f"x[{split['feature']}]"
    return name if "branches" in split else f"{name} ≤ {show(split['threshold'])}"


def route_steps(root: Tree, row: Any) -> Iterator[str]:
    """One sentence for each threshold that the row passes."""
    for (_, split), (path, _) in pairwise(route(root, row)):
        feature, threshold, side = split["feature"], show(split["threshold"]), path[-1]
        verdict = "at most" if side == "left" else "above"
        yield f"`x[{feature}]` is {show(row[feature])}, {verdict} {threshold}: go {side}."


def _plain(prediction: Any) -> str:
    return prediction if isinstance(prediction, str) else show(prediction)
