"""The one tree format, made of plain dicts: read it, walk it, make one up and make it smaller.

    a leaf              {"predict": "cat"}
    a threshold split   {"feature": 0, "threshold": 2.5, "left": node, "right": node}
    a category split    {"feature": 0, "branches": {"red": node, "blue": node}, "predict": "cat"}

A row goes left when its value is at most the threshold. On a split, "predict" is what the node
would say as a leaf. A node's path is the steps that lead to it, such as ("left", "right").
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Wrong, expect, show

Tree = dict[str, Any]
Path = tuple[str, ...]
Summary = Callable[[NDArray[Any]], Any]

SIDES = ("left", "right")
MOST_NODES = 1000  # far more than any tree that an exercise's rows can fill


def is_leaf(node: Tree) -> bool:
    return "feature" not in node


def children(node: Tree) -> dict[str, Tree]:
    if is_leaf(node):
        return {}
    return node["branches"] if "branches" in node else {side: node[side] for side in SIDES}


def nodes(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """Level by level, from the root."""
    waiting: list[tuple[Path, Tree]] = [((), tree)]
    for path, node in waiting:
        yield path, node
        waiting += [((*path, step), child) for step, child in children(node).items()]


def route(tree: Tree, row: Any) -> list[tuple[Path, Tree]]:
    """The nodes that a row visits. It ends early at a split with no branch for its category."""
    visited: list[tuple[Path, Tree]] = [((), tree)]
    for path, node in visited:
        if move := _move(node, row):
            visited.append(((*path, move[0]), move[1]))
    return visited


def predict(tree: Tree, row: Any) -> Any:
    while move := _move(tree, row):
        tree = move[1]
    return tree["predict"]


def _move(node: Tree, row: Any) -> tuple[str, Tree] | None:
    if "threshold" in node:
        side = "left" if row[node["feature"]] <= node["threshold"] else "right"
        return side, node[side]
    if "branches" in node and (category := str(row[node["feature"]])) in node["branches"]:
        return category, node["branches"][category]
    return None


def goes_left(split: Tree, X: NDArray[Any]) -> NDArray[np.bool_]:
    left: NDArray[np.bool_] = X[:, split["feature"]] <= split["threshold"]
    return left


def place(path: Path) -> str:
    return f"the node at root → {' → '.join(path)}" if path else "the root"


def read_tree(
    got: Any,
    features: int,
    *,
    prediction: Callable[[Any, str], Any] = expect.label,
    categories: bool = False,
    keep: tuple[str, ...] = (),
) -> Tree:
    """A clean copy of a hostile value, or Wrong. Keys in `keep` are copied from splits unread."""
    met = count(1)

    def read(part: Any, path: Path) -> Tree:
        where = place(path)
        if next(met) > MOST_NODES:
            raise Wrong(f"Your tree has over {MOST_NODES} nodes, more than its rows could fill.")
        expect.fields(part, what=where)
        node: Tree = {}
        if part.get("feature") is None or categories:
            (value,) = expect.fields(part, "predict", what=where)
            node["predict"] = prediction(value, f"the prediction of {where}")
        if part.get("feature") is None:
            return node
        node["feature"] = expect.index(part["feature"], features, f"the feature of {where}")
        node |= zip(keep, expect.fields(part, *keep, what=where), strict=True)
        if categories:
            branches = _branches(part, where).items()
            return node | {"branches": {key: read(sub, (*path, key)) for key, sub in branches}}
        threshold, *_ = expect.fields(part, "threshold", *SIDES, what=where)
        node["threshold"] = expect.number(threshold, f"the threshold of {where}")
        return node | {side: read(part[side], (*path, side)) for side in SIDES}

    return read(got, ())


def _branches(split: dict[Any, Any], where: str) -> dict[str, Any]:
    (branches,) = expect.fields(split, "branches", what=where)
    expect.fields(branches, what=f"the entry 'branches' of {where}")
    for key in branches:
        if not isinstance(key, str) or len(key) > 40:
            raise Wrong(f"A branch of {where} has the key {show(key)}, which is not a category.")
    return dict(branches)


def majority(labels: NDArray[Any]) -> Any:
    return Counter(labels.tolist()).most_common(1)[0][0]


def random_tree(rng: np.random.Generator, X: NDArray[Any], depth: int) -> Tree:
    """Splits that all divide their rows, with no predictions yet. Thresholds are values in X."""
    varying = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if depth == 0 or not len(varying):
        return {}
    feature = int(rng.choice(varying))
    values = sorted(set(X[:, feature].tolist()))[:-1]
    split = {"feature": feature, "threshold": values[rng.binomial(len(values) - 1, 0.5)]}
    left = goes_left(split, X)
    # One side always goes the whole way down, if its rows last.
    depths = rng.permutation([depth - 1, max(0, depth - int(rng.integers(1, 3)))])
    for side, rows, below in zip(SIDES, (left, ~left), depths, strict=True):
        split[side] = random_tree(rng, X[rows], below)
    return split


def fitted(
    tree: Tree, X: NDArray[Any], y: NDArray[Any], summary: Summary = majority, *, splits: bool
) -> Tree:
    """The tree with each leaf, and each split if asked, predicting a summary of its rows' y."""
    own = {"predict": summary(y)} if splits or is_leaf(tree) else {}
    if is_leaf(tree):
        return own
    left = goes_left(tree, X)
    below = {
        side: fitted(tree[side], X[rows], y[rows], summary, splits=splits)
        for side, rows in zip(SIDES, (left, ~left), strict=True)
    }
    return {"feature": tree["feature"], "threshold": tree["threshold"]} | own | below


def smaller_trees(tree: Tree) -> Iterator[Tree]:
    """A tree of thresholds with one split replaced by a child or a leaf, large cuts first."""
    if is_leaf(tree):
        return
    yield from (tree[side] for side in SIDES)
    if "predict" in tree:
        yield {"predict": tree["predict"]}
    for side in SIDES:
        yield from (tree | {side: smaller} for smaller in smaller_trees(tree[side]))
