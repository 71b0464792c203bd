from collections import Counter

from grader.author import Misconception, Wrong, case, show

from ..shared.tree_drawing import draw_tree
from ..shared.tree_flaws import arrivals, marked
from ..shared.tree_walking import STRICT_LESS_THAN
from ..shared.trees import is_leaf, nodes, read_tree, route, smaller_trees
from . import reference
from .checks import first_difference, four_leaves

axes = {"X_val": "rows", "y_val": "rows"}

KEEPS_TIES = Misconception(
    "keeps-ties",
    "You keep a split that does only as well as a leaf. On a tie the simpler tree wins.",
)
KEEPS_UNREACHED = Misconception(
    "keeps-unreached",
    "You keep splits that no validation row reaches. They make no fewer errors than a leaf.",
)
LOWEST_SPLITS_ONLY = Misconception(
    "lowest-splits-only",
    "You only ever cut a split whose two sides are leaves. Any split may be cut, with all that "
    "is below it.",
)
TOP_DOWN = Misconception(
    "top-down",
    "You judge a split before what is below it has been pruned, so poor splits lower down count "
    "against a good one.",
)
ROWS_NOT_DIVIDED = Misconception(
    "rows-not-divided",
    "You judge every node on all the validation rows. Only those that reach it have a say.",
)
RELABELS_LEAVES = Misconception(
    "relabels-leaves",
    "Your new leaves take the majority of the validation rows. Those rows only judge: a leaf "
    "keeps the prediction that it learnt in training.",
)


@KEEPS_TIES.instead_of("should_cut")
def only_if_better(should_cut, leaf, split, rows):
    return should_cut(leaf, split, rows) and not should_cut(split, leaf, rows)


@KEEPS_UNREACHED.instead_of("should_cut")
def only_with_rows(should_cut, leaf, split, rows):
    return bool(rows) and should_cut(leaf, split, rows)


@LOWEST_SPLITS_ONLY.instead_of("should_cut")
def only_above_leaves(should_cut, leaf, split, rows):
    return is_leaf(split["left"]) and is_leaf(split["right"]) and should_cut(leaf, split, rows)


@TOP_DOWN.instead_of("pruned")
def before_its_sides(pruned, node, rows):
    leaf = reference.as_leaf(node, rows)
    cut = rows and reference.errors(leaf, rows) <= reference.errors(node, rows)
    return pruned(leaf if cut else node, rows)


@ROWS_NOT_DIVIDED.instead_of("rows_below")
def every_row(_, node, rows):
    return rows, rows


@RELABELS_LEAVES.instead_of("as_leaf")
def validation_majority(as_leaf, node, rows):
    votes = Counter(label for _, label in rows)
    return {"predict": max(votes, key=votes.get)} if rows else as_leaf(node, rows)


def probes(rng):
    for rows in [2, 3, 4, 5] * 8:
        yield four_leaves(sorted(rng.integers(1, 5, rows)), rng.choice(["a", "b"], rows))
    for values, labels in (
        ([1.5, 2, 3], "abb"),
        ([1, 2.5, 3, 4], "abba"),
        ([2, 3.5, 4], "aba"),
        ([2], "b"),
        ([3], "b"),
        ([1, 2], "ab"),
        ([2, 2], "bb"),
        ([3, 3], "bb"),
        ([2, 3], "ab"),
        ([2, 4], "ab"),
        ([2, 2, 3], "aab"),
        ([2, 3, 3], "baa"),
        ([1, 2, 3], "aba"),
        ([2, 3, 3, 3], "baaa"),
    ):
        yield four_leaves(values, labels)


def simplify(tree, X_val, y_val):
    return (case(smaller, X_val, y_val) for smaller in smaller_trees(tree))


def fingerprint(answer, tree, X_val, y_val):
    return read_tree(answer, X_val.shape[1])


def explain(got, tree, X_val, y_val):
    try:
        yours = read_tree(got, X_val.shape[1])
    except Wrong:
        yield draw_tree(tree, "The tree as given, with each split's prediction.", predictions=True)
        return
    if not (flaw := first_difference(yours, reference.prune(tree, X_val, y_val))):
        return
    path = flaw.at.path
    given = dict(nodes(tree))[path]
    reaching = [at for at, row in enumerate(X_val) if path in dict(route(tree, row))]
    rows = list(zip(X_val[reaching], y_val[reaching], strict=True))
    yield arrivals(flaw._replace(at=flaw.at._replace(rows=reaching)), y_val)
    if not is_leaf(given):
        as_leaf = reference.errors(reference.as_leaf(given, rows), rows)
        as_split = reference.errors(reference.with_pruned_sides(given, rows), rows)
        yield f"As a leaf it predicts `{show(given['predict'])}`. Errors: {as_leaf}."
        yield f"As a split it has both its sides pruned first. Errors: {as_split}."
        yield "So the split stays." if as_split < as_leaf else "So it becomes that leaf."
    yield marked(yours, flaw, "Your pruned tree.")
