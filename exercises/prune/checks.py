import numpy as np

from grader.author import case, check, show

from ..cart.reference import cart
from ..shared.labels import WORDS, odd_integers
from ..shared.tree_drawing import question
from ..shared.tree_flaws import Flaw, Visit, reject
from ..shared.tree_tables import bands
from ..shared.trees import SIDES, fitted, is_leaf, nodes, read_tree


def first_difference(tree, expected):
    for (path, node), (_, right) in zip(nodes(tree), nodes(expected), strict=False):
        at = Visit(path, node, [])
        if is_leaf(node) and not is_leaf(right):
            return Flaw(at, "cut", "is a leaf, but its split makes fewer errors and should stay.")
        if is_leaf(right) and not is_leaf(node):
            return Flaw(at, "kept", "is still a split, but a leaf makes no more errors.")
        if is_leaf(node) and node["predict"] != right["predict"]:
            said, own = show(node["predict"]), show(right["predict"])
            return Flaw(at, "prediction", f"predicts {said}, but it should keep its own, {own}.")
        if not is_leaf(node) and not asks_the_same(node, right):
            return Flaw(at, "changed", f"asks `{question(node)}`; it asked `{question(right)}`.")
    return None


def asks_the_same(one, other):
    return (one["feature"], one["threshold"]) == (other["feature"], other["threshold"])


def compare(got, expected, tree, X_val, y_val):
    reject(first_difference(read_tree(got, X_val.shape[1]), expected))


def four_leaves(values, labels, names=(0, 1), start=0):
    """A case whose leaves hold the values 1 to 4. Labels are written as the letters a and b."""
    a, b = names

    def split(threshold, own, *sides):
        question = {"feature": 0, "threshold": start + threshold, "predict": own}
        return question | dict(zip(SIDES, sides, strict=True))

    left = split(1.5, a, {"predict": a}, {"predict": b})
    right = split(3.5, b, {"predict": b}, {"predict": a})
    X_val = [[start + float(value)] for value in values]
    return case(split(2.5, a, left, right), X_val, [names["ab".index(each)] for each in labels])


def overfitted(X, y, max_depth):
    """A tree grown on the first half of the rows, with the second half to prune it on."""
    half = len(y) // 2
    tree = fitted(cart(X[:half], y[:half], max_depth), X[:half], y[:half], splits=True)
    return case(tree, X[half:], y[half:])


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield four_leaves([1, 2, 2, 3, 4], "aabba")
    yield four_leaves([1, 2, 3, 4], "aabb")


@check(points=2)
def one_split(rng):
    """One split

    A root and two leaves. The split stays only if it makes fewer errors than the root alone.
    """
    for labels in ([0, 0, 1, 1], [0, 0, 0, 0], [0, 1, 1, 1]):
        a, b = rng.permutation(5)[:2].tolist()
        X_val = np.sort(rng.choice(50, (4, 1), replace=False), axis=0).astype(float)
        split = {"feature": 0, "threshold": X_val[1, 0].item() + 0.5, "predict": a}
        stump = split | {"left": {"predict": a}, "right": {"predict": b}}
        yield case(stump, X_val, np.array([a, b])[labels])


@check(points=2)
def from_the_bottom_up(rng):
    """From the bottom up

    Whether a split stays depends on what has already been pruned below it.
    """
    names, start = rng.permutation(3)[:2].tolist(), int(rng.integers(-20, 20))
    for values, labels in (
        ([1, 2, 3, 4], "aabb"),
        ([2, 3], "aa"),
        ([1, 2, 3, 3, 4], "abaab"),
        ([1, 2, 2, 3, 3, 4], "abbaab"),
    ):
        yield four_leaves(values, labels, names, start)


@check(points=2)
def overfitted_trees(rng):
    """Overfitted trees

    Trees grown on noisy rows, where some splits help on new rows and others do not.
    """
    for features, classes, max_depth in ((1, 3, 3), (1, 4, 4), (2, 2, 4), (2, 3, 4)):
        yield overfitted(*bands(rng, 48, features, classes), max_depth)


@check(points=1, tables=["iris", "wine", "clinic"])
def tables(rng, table):
    """Tables of measurements

    Trees grown on some rows of a table and pruned on others. The labels are strings.
    """
    table = table.sample(rng, 80)
    yield overfitted(table.X[:, :3], table.y, 4)


@check(points=1, edge=True)
def ties(rng):
    """Ties, and splits that no row reaches

    A split that does no better than a leaf is cut.
    """
    start = int(rng.integers(-20, 20))
    yield four_leaves([1, 2, 3], "abb", start=start)
    yield four_leaves([2], "b", start=start)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    A tree that is one leaf, rows that equal a threshold, and labels of any sort.
    """
    yield case({"predict": 1}, [[float(rng.integers(50))]], [0])
    for names in (WORDS[:2], odd_integers(rng, 2).tolist()):
        yield four_leaves([1.5, 2.5, 3.5, 4], "abba", names, int(rng.integers(-20, 20)))
