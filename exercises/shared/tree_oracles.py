"""For oracles: trees as scikit-learn holds them, and as regions of space."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .trees import Tree


def from_sklearn(model: Any, prediction: Callable[[NDArray[Any]], Any], at: int = 0) -> Tree:
    """`prediction` is given a leaf's class shares, or its mean in an array of one."""
    arrays = model.tree_
    if arrays.children_left[at] < 0:
        return {"predict": prediction(arrays.value[at, 0])}
    return {
        "feature": arrays.feature[at],
        "threshold": arrays.threshold[at],
        "left": from_sklearn(model, prediction, arrays.children_left[at]),
        "right": from_sklearn(model, prediction, arrays.children_right[at]),
    }


def regions(tree: Tree, X: NDArray[Any]) -> Iterator[tuple[Tree, NDArray[np.bool_]]]:
    """Each node, parents first, with the rows inside its box. No row is walked down the tree."""
    boxes = [(tree, np.full(X.shape[1], -np.inf), np.full(X.shape[1], np.inf))]
    for node, low, high in boxes:
        yield node, np.logical_and.reduce((low < X) & (high >= X), axis=1)
        if "feature" in node:
            cut = np.where(np.arange(X.shape[1]) == node["feature"], node["threshold"], np.nan)
            boxes.append((node["left"], low, np.fmin(high, cut)))
            boxes.append((node["right"], np.fmax(low, cut), high))
