"""Judge a threshold split by the division that it makes, however ties fell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Wrong, expect, show

TIE = 1e-9
Split = tuple[int, float]


def gini(labels: NDArray[Any]) -> float:
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return float(1 - shares @ shares)


def split_cost(X: NDArray[Any], y: NDArray[Any], split: Split) -> float:
    left = X[:, split[0]] <= split[1]
    return float(sum(len(side) * gini(side) for side in (y[left], y[~left]) if len(side)) / len(y))


def read_split(got: Any, X: NDArray[Any]) -> Split | None:
    if got is None or got == [None, None]:
        return None
    feature, threshold = expect.values(got, "feature", "threshold")
    return (
        expect.index(feature, X.shape[1], "the feature, the first value,"),
        expect.number(threshold, "the threshold"),
    )


def compare_splits(got: Any, expected: Any, X: NDArray[Any], y: NDArray[Any]) -> None:
    split, best = read_split(got, X), read_split(expected, X)
    if split is None:
        if best is not None and split_cost(X, y, best) < gini(y) - TIE:
            raise Wrong("You return no split, but there is one that lowers the impurity.")
        return
    left = X[:, split[0]] <= split[1]
    if left.all() or not left.any():
        side = "right" if left.all() else "left"
        raise Wrong(f"Your split leaves the {side} side empty.")
    cost = split_cost(X, y, split)
    least = gini(y) if best is None else split_cost(X, y, best)
    if cost > least + TIE:
        raise Wrong(f"Your split costs {show(cost)}, but the best costs {show(least)}.")


def division(answer: Any, X: NDArray[Any], y: NDArray[Any]) -> Any:
    """A fingerprint: the same for every threshold that divides a column's rows alike."""
    if isinstance(answer, list) and list(map(type, answer)) == [float, int]:
        return f"reversed: {division(answer[::-1], X, y)}"
    split = read_split(answer, X)
    return split and f"{np.sum(X[:, split[0]] <= split[1])} left on feature {split[0]}"
