import numpy as np

from grader.author import Misconception, Wrong, case, show, tie_break

from ..shared.branch_mistakes import unweighted_branches
from ..shared.splits import gini
from ..shared.tree_drawing import draw_tree
from ..shared.tree_flaws import arrivals, marked, signature
from ..shared.tree_tables import conflicting
from ..shared.trees import is_leaf, route
from . import reference
from .checks import spelt
from .lawful import first_flaw, read_answer

axes = {"X": "rows features", "y": "rows", "X_query": "queries features"}

GINI_CRITERION = Misconception(
    "gini-criterion", "You choose columns by Gini impurity. ID3 uses information gain."
)
UNWEIGHTED_BRANCHES = unweighted_branches()
LEAST_GAIN = Misconception(
    "least-gain", "You split on the column that gains least. The best leaves the least entropy."
)
SHARED_COLUMN_LIST = Misconception(
    "shared-column-list",
    "A column used in one branch is missing from the others. Do your recursive calls all change "
    "one and the same list?",
)
RENUMBERED_COLUMNS = Misconception(
    "renumbered-columns",
    "Below the root, you number a column by its place among those that are left. `feature` is "
    "its index in the whole of `X`.",
)
TABLE_MAJORITY = Misconception(
    "table-majority",
    "Where a category has no rows, you fall back on the majority of the whole table. The "
    "questions already answered have narrowed it down.",
)
NO_COLUMNS_LEFT = Misconception(
    "no-columns-left",
    "Your function fails when equal rows have different labels. A node can still be mixed when "
    "every column has been used.",
)
UNSEEN_CATEGORY = Misconception(
    "unseen-category",
    "Your function fails when a query has a category with no branch. It must stop there and "
    "still give a label.",
)


@tie_break("best_feature")
def last_of_equals(best_feature, rows, features):
    return best_feature(rows, features[::-1])


@tie_break("majority")
def last_of_tied_labels(majority, rows):
    return majority(rows[::-1])


@GINI_CRITERION.instead_of("entropy")
def by_gini(_, labels):
    return gini(np.array(labels))


@LEAST_GAIN.instead_of("gain")
def negated(gain, rows, feature):
    return -gain(rows, feature)


@SHARED_COLUMN_LIST.instead_of("features_below")
def in_place(_, features, used):
    features.remove(used)
    return features


@RENUMBERED_COLUMNS.instead_of("grow")
def place_in_the_list(grow, rows, features, table):
    left = list(features)
    node = grow(rows, features, table)
    return node if is_leaf(node) else node | {"feature": left.index(node["feature"])}


@TABLE_MAJORITY.instead_of("empty_branch")
def of_every_row(empty_branch, rows, table):
    return empty_branch(table, table)


@TABLE_MAJORITY.instead_of("no_branch")
def of_the_root(no_branch, node, root):
    return no_branch(root, root)


@NO_COLUMNS_LEFT.fails_when
def equal_rows_disagree(X, y, X_query):
    if not conflicting(X, y):
        return False
    return True if X.shape[1] == 1 and len(set(X[:, 0])) > 1 else None


@UNSEEN_CATEGORY.fails_when
def has_new_categories(X, y, X_query):
    if all(row in X.tolist() for row in X_query.tolist()):
        return False
    new = (X_query[:, None] != X).all(axis=(1, 2))
    return True if new.any() and len(set(y)) > 1 else None


def probes(rng):
    by_measure = ("aabbbb pppppq 011122", "aaabbb qqqppq 001002", "aabbbb pppqqq 220112")
    by_weight = ("aaab ppqq 0111", "aabb pqpp 0001", "aabb pqqq 1011", "abbb qppq 0010")
    column_needed_twice = ("aaabbb ppqppq 001110", "aabb pqpq 0123", "aaabbb ppqppq 001220")
    plain = ("ab pp 01", "aab pqp 001", "abb pqp 011", "aabb pqpq 0011", "abc ppq 012")
    for columns in (*by_measure, *by_weight, *column_needed_twice, *plain):
        first, second, labels = columns.split()
        yield case(*spelt(columns))
        yield case(*spelt(f"{second} {first} {labels}"))
    for columns in ("aaab 0110", "aaab 1101", "abbb 0011", "aabbb 00011"):
        yield case(*spelt(columns))
    for columns in ("ab 01", "aab 001", "abb 011", "abc 001"):
        yield case(*spelt(columns, "z"))
    for labels in ("110000", "001111", "110222", "220111"):
        yield case(*spelt(f"aaabbb ppqppr {labels}", "az"))


def fingerprint(answer, X, y, X_query):
    return signature(first_flaw(answer, X, y, X_query))


def explain(got, X, y, X_query):
    try:
        _, tree = read_answer(got, X, X_query)
    except Wrong:
        yield draw_tree(reference.id3(X, y, X_query)[1], "A right tree.")
        return
    if not (flaw := first_flaw(got, X, y, X_query)):
        return
    if flaw.kind == "query":
        yield from query_steps(tree, X_query[flaw.detail])
        yield draw_tree(tree, "Your tree, which is right.", {flaw.at.path: "the query ends here"})
        return
    yield arrivals(flaw, y)
    if flaw.kind in ("early", "split"):
        yield from gain_steps(X[flaw.at.rows], y[flaw.at.rows])
    yield marked(tree, flaw)


def query_steps(tree, row):
    for _, node in route(tree, row):
        if is_leaf(node):
            yield f"That is a leaf, which predicts `{show(node['predict'])}`."
            return
        category = row[node["feature"]]
        found = "follow its branch" if category in node["branches"] else "there is no such branch"
        yield f"`x[{node['feature']}]` is `{show(category)}`: {found}."
    yield f"So the answer is this node's own majority, `{show(node['predict'])}`."


def gain_steps(X, y):
    before = reference.entropy(y.tolist())
    yield f"Their entropy is {before:.4g}."
    for feature, column in enumerate(X.T):
        branches = [y[column == category].tolist() for category in np.unique(column)]
        terms = (f"{len(b)}/{len(y)} × {reference.entropy(b) + 0:.4g}" for b in branches)
        gain = round(reference.gain(list(zip(X, y, strict=True)), feature), 9) + 0
        yield (
            f"Feature {feature} divides them into `{show(branches)}`, and gains "
            f"{before:.4g} − ({' + '.join(terms)}) = {gain:.4g}."
        )
