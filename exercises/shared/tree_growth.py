"""Judge greedy trees of thresholds: each split optimal and each stop lawful, however ties fell.

No tree is grown to compare with. The rows are sent down the student's own, and each node is judged
on the rows that reach it. Gini impurity is the summed variance of the one-hot labels, so a single
sweep finds the gains for classification and regression, at every node of a forest at once.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.author import expect, show

from .splits import TIE, Split
from .tree_flaws import Flaw, Visit, first, minority_vote
from .trees import Tree, is_leaf, read_tree

VARIANCE_TIE = 1e-6
MEAN_TOLERANCE = 1e-4


class Rules(NamedTuple):
    max_depth: int
    min_leaf: int = 1
    regression: bool = False
    drawn: int | None = None  # in a forest, the fewest candidate features that a node may draw


class Growth:
    """Trees, each with the rows that it was grown on, set against the rules."""

    def __init__(
        self,
        X: NDArray[Any],
        y: NDArray[Any],
        rules: Rules,
        planted: Sequence[tuple[Tree, list[int]]],
    ) -> None:
        self.X, self.y, self.rules = X, y, rules
        self.trees = [tree for tree, _ in planted]
        self._targets, self._columns = y.tolist(), X.T.tolist()
        self._tie = VARIANCE_TIE if rules.regression else TIE
        self._faults: list[Flaw | None] = []
        self.choices: list[Visit] = []  # the nodes that had to weigh the splits on offer
        for number, (tree, rows) in enumerate(planted):
            self._descend(Visit((), tree, rows, number))

    @cached_property
    def flaw(self) -> Flaw | None:
        return first([*self._faults, *self._poor_choices()])

    @cached_property
    def best_gains(self) -> list[list[float]]:
        """For each of `choices` and each feature; −inf where it has no lawful split."""
        best: list[list[float]] = self._gains.max(axis=1).tolist()
        return best

    def best_split(self, at: Visit) -> Split:
        gains = self._gains[self.choices.index(at)]
        feature = max(self._allowed(at), key=lambda each: gains[:, each].max())
        return feature, sorted(self._columns[feature])[gains[:, feature].argmax()]

    def _descend(self, at: Visit) -> None:
        path, node, rows, number = at
        targets = [self._targets[row] for row in rows]
        pure, deepest = len(set(targets)) == 1, len(path) >= self.rules.max_depth
        if is_leaf(node):
            misfit = _off_the_mean if self.rules.regression else minority_vote
            self._faults.append(misfit(at, targets))
            if not (pure or deepest):
                self.choices.append(at)
            return
        column, threshold = self._columns[node["feature"]], node["threshold"]
        left = [row for row in rows if column[row] <= threshold]
        right = [row for row in rows if column[row] > threshold]
        if fault := self._forbidden(at, pure, min(len(left), len(right))):
            self._faults.append(fault)
            return
        self.choices.append(at)
        self._descend(Visit((*path, "left"), node["left"], left, number))
        self._descend(Visit((*path, "right"), node["right"], right, number))

    def _forbidden(self, at: Visit, pure: bool, fewest: int) -> Flaw | None:
        rules = self.rules
        if len(at.path) >= rules.max_depth:
            return Flaw(at, "deep", f"is at depth {rules.max_depth}, the limit: it must be a leaf.")
        # The variance of equal floats need not come out as 0, so regression may miss purity.
        if pure and not rules.regression:
            return Flaw(at, "pure", "is split, though its rows all have one label.")
        if fewest == 0:
            return Flaw(at, "empty", "sends all its rows the same way, leaving one side empty.")
        if fewest < rules.min_leaf:
            complaint = f"sends only {fewest} of its rows one way; `min_leaf` is {rules.min_leaf}."
            return Flaw(at, "small", complaint)
        return None

    def _poor_choices(self) -> Iterator[Flaw]:
        if not self.choices:
            return
        measure = "variance" if self.rules.regression else "Gini impurity"
        for index, (at, gains) in enumerate(zip(self.choices, self.best_gains, strict=True)):
            if is_leaf(at.node):
                # A leaf records no candidates, so it gets the benefit of the worst possible draw.
                if sorted(gains)[(self.rules.drawn or len(gains)) - 1] > self._tie:
                    yield Flaw(at, "early", f"is a leaf, but a split would lower its {measure}.")
                continue
            column, threshold = self._columns[at.node["feature"]], at.node["threshold"]
            below = sum(value <= threshold for value in column)
            gain = self._gains[index, below - 1, at.node["feature"]]
            best = max(gains[feature] for feature in self._allowed(at))
            if gain < best - self._tie:
                complaint = (
                    f"has a split that lowers the {measure} by {show(round(gain, 9))}, "
                    f"but the best lowers it by {show(best)}."
                )
                sides = [[r for r in at.rows if (column[r] > threshold) == up] for up in (0, 1)]
                yield Flaw(at, "split", complaint, sorted(sides))

    def _allowed(self, at: Visit) -> Sequence[int]:
        allowed: Sequence[int] = at.node.get("candidates", range(len(self._columns)))
        return allowed

    @cached_property
    def _gains(self) -> NDArray[np.float64]:
        """By node, by how many of the table's rows are at or below the threshold, by feature."""
        X, y, least = self.X, self.y, self.rules.min_leaf
        targets = (y - y.mean())[None] if self.rules.regression else np.unique(y)[:, None] == y
        weights = np.array([np.bincount(at.rows, minlength=len(y)) for at in self.choices], float)
        order = X.argsort(axis=0)
        sorted_weights = weights[:, order]
        n_left = sorted_weights.cumsum(axis=1)
        n = n_left[:, -1:]
        left = (sorted_weights * targets[:, None, order]).cumsum(axis=2)
        excess = ((left - left[:, :, -1:] * (n_left / n)) ** 2).sum(axis=0)
        lawful = (n_left >= least) & (n - n_left >= least)
        values = np.sort(X, axis=0)
        lawful[:, :-1] &= values[:-1] < values[1:]
        return np.where(lawful, excess / np.maximum(n_left * (n - n_left), 1), -np.inf)


def growth_of(got: Any, X: NDArray[Any], y: NDArray[Any], rules: Rules) -> Growth:
    """One returned tree, which should have been grown on every row."""
    prediction = expect.number if rules.regression else expect.label
    tree = read_tree(got, X.shape[1], prediction=prediction)
    return Growth(X, y, rules, [(tree, list(range(len(y))))])


def _off_the_mean(at: Visit, targets: list[float]) -> Flaw | None:
    said, mean = at.node["predict"], sum(targets) / len(targets)
    if abs(said - mean) <= MEAN_TOLERANCE:
        return None
    complaint = f"predicts {show(said)}, but the mean of its rows is {show(mean)}."
    return Flaw(at, "prediction", complaint, round(said, 3))
