import numpy as np

from grader.author import Misconception, case, show

from ..shared.tree_drawing import draw_tree, route_steps
from ..shared.tree_walking import STRICT_LESS_THAN, SWAPPED_SIDES
from ..shared.trees import is_leaf, nodes, predict, route, smaller_trees
from .checks import labelled

axes = {"X": "rows"}

ROOT_FEATURE_ONLY = Misconception(
    "root-feature-only",
    "You compare the root's feature at every split. Each split names a feature of its own.",
)
NO_RETURN_TO_ROOT = Misconception(
    "no-return-to-root",
    "Every row gets the first row's prediction. Where does your walk start for the second row?",
)
RETURNS_THE_LEAF = Misconception(
    "returns-the-leaf", "You return the leaves themselves. Return the label that each one holds."
)
GROUPED_BY_LEAF = Misconception(
    "grouped-by-leaf",
    "Your predictions come out grouped by leaf. They must be in the order of the rows.",
)
INTEGER_LABELS_ONLY = Misconception(
    "integer-labels-only",
    "Your function fails when the labels are strings. An array made for numbers cannot hold "
    "them, and one made for short strings cuts long ones.",
)


@ROOT_FEATURE_ONLY.instead_of("leaf_for")
def one_column(leaf_for, node, row):
    return leaf_for(node, np.full(len(row), row[node.get("feature", 0)]))


@NO_RETURN_TO_ROOT.instead_of("tree_predict")
def first_row(tree_predict, tree, X):
    return tree_predict(tree, X[:1]) * len(X)


@RETURNS_THE_LEAF.instead_of("tree_predict")
def leaves(tree_predict, tree, X):
    return [{"predict": label} for label in tree_predict(tree, X)]


@GROUPED_BY_LEAF.instead_of("tree_predict")
def left_rows_first(tree_predict, tree, X):
    return tree_predict(tree, sorted(X, key=lambda row: route(tree, row)[-1][0]))


@INTEGER_LABELS_ONLY.fails_when
def reaches_strings(tree, X):
    longest = max(len(str(predict(tree, row))) for row in X)
    return isinstance(predict(tree, X[0]), str) and (longest > 3 or None)


def probes(rng):
    for depth, rows in [(1, 2), (1, 3), (2, 4), (2, 5), (3, 6)] * 3:
        X = np.column_stack([rng.permutation(9)[:rows] + 1.0 for _ in range(2)])
        tree = labelled(rng, X, depth, range(rows))
        yield case(tree, X)
        yield case(tree, X - 0.5)
    for rows in (2, 3, 4, 5):
        X = np.arange(rows, dtype=float)[:, None]
        yield case(labelled(rng, X, 1, ["ox", "zebra"]), X - 0.5)


def simplify(tree, X):
    return (case(smaller, X) for smaller in smaller_trees(tree))


def explain(got, tree, X):
    expected = [predict(tree, row) for row in X]
    given = got if isinstance(got, list) and len(got) == len(X) else expected
    at = next((at for at, label in enumerate(given) if label != expected[at]), 0)
    yield f"Row {at} is `x = {show(X[at])}`. Start at the root."
    yield from route_steps(tree, X[at])
    yield f"That is a leaf, which predicts `{show(expected[at])}`."
    taken = [path for path, node in nodes(tree) if is_leaf(node) and node["predict"] == given[at]]
    wrong_leaf = given[at] != expected[at] and len(taken) == 1
    yield draw_tree(tree, "The tree.", {taken[0]: "your answer"} if wrong_leaf else {})
