"""Judge a forest by what it is, whatever random stream made it.

A forest declares its draws, and a false declaration gains nothing: each tree must be exactly the
greedy tree for the rows and candidates declared, and those must look like chance.
"""

import math

import numpy as np

from grader.author import Wrong, expect, show

from ..shared.tree_growth import Growth, Rules
from ..shared.trees import is_leaf, nodes, place, predict, read_tree
from .randomness import Unlawful, check_fair_candidates, check_fresh_candidates, check_samples

LEAST_ACCURACY = 0.65
ROWS_TO_LEARN_FROM = 60


def true_labels(X):
    """The rule behind the tables that test accuracy, so that held-out rows need no answer key."""
    return (X.sum(axis=1) > 0).astype(int)


def judge(got, X, y, X_query, n_trees, max_depth):
    predictions, planted = read_answer(got, X, X_query, n_trees)
    trees, features = [tree for tree, _ in planted], X.shape[1]
    check_samples([rows for _, rows in planted], len(y))
    check_fresh_candidates(trees, features)
    growth = growth_for(planted, X, y, max_depth)
    if flaw := growth.flaw:
        raise Unlawful("tree", f"In tree {flaw.at.number}, {place(flaw.at.path)} {flaw.complaint}")
    if growth.choices:
        check_fair_candidates(growth, features)
    if outvoted := first_outvoted(predictions, trees, X_query):
        query, votes = outvoted
        raise Unlawful(
            "vote",
            f"For query row {query} you predict {show(predictions[query])}, but your trees vote "
            f"for {show(max(votes, key=votes.count))}.",
        )
    if min(len(y), len(X_query)) >= ROWS_TO_LEARN_FROM and np.array_equal(y, true_labels(X)):
        accuracy = np.mean(true_labels(X_query) == predictions)
        if accuracy < LEAST_ACCURACY:
            raise Unlawful("accuracy", f"Your forest labels {accuracy:.0%} of new rows rightly.")


def growth_for(planted, X, y, max_depth):
    return Growth(X, y, Rules(max_depth, drawn=math.isqrt(X.shape[1])), planted)


def first_outvoted(predictions, trees, X_query):
    for query, row in enumerate(X_query.tolist()):
        votes = [predict(tree, row) for tree in trees]
        if votes.count(predictions[query]) < max(map(votes.count, set(votes))):
            return query, votes
    return None


def read_answer(got, X, X_query, n_trees):
    """The predictions, and each tree with its rows."""
    predictions, forest = expect.values(got, "predictions", "forest")
    predictions = expect.labels(predictions, len(X_query), "query row")
    if not isinstance(forest, list) or len(forest) != n_trees:
        raise Wrong(f"The forest should be a list with one dict for each tree, {n_trees} here.")
    return predictions, [read_member(member, at, *X.shape) for at, member in enumerate(forest)]


def read_member(member, number, rows, features):
    sample, tree = expect.fields(member, "rows", "tree", what=f"entry {number} of the forest")
    if not isinstance(sample, list) or len(sample) != rows:
        raise Wrong(f"The sample of tree {number} should be a list of {rows} row indices.")
    try:
        sample = indices(sample, rows, "an entry of its sample")
        tree = read_tree(tree, features, keep=("candidates",))
    except Wrong as wrong:
        reason = str(wrong)
        raise Wrong(f"In tree {number}, {reason[0].lower()}{reason[1:]}") from wrong
    for path, node in nodes(tree):
        if not is_leaf(node):
            where = f"In tree {number}, {place(path)}"
            node["candidates"] = read_candidates(node, features, where)
    return tree, sample


def read_candidates(split, features, where):
    drawn, counts = split["candidates"], sorted({math.isqrt(features), math.ceil(features**0.5)})
    if not isinstance(drawn, list):
        raise Wrong(f"{where} should have its candidates in a list, tuple or array.")
    if len(drawn) not in counts:
        raise Unlawful(
            "all features" if len(drawn) == features else "count",
            f"{where} has the candidates {show(drawn)}. With {features} features it should have "
            f"{' or '.join(map(str, counts))}.",
        )
    drawn = indices(drawn, features, f"{where} has a candidate that")
    if len(set(drawn)) < len(drawn):
        raise Unlawful("twice", f"{where} has the candidates {drawn}, with one of them twice.")
    if split["feature"] not in drawn:
        raise Unlawful(
            "outside", f"{where} splits on feature {split['feature']}, but drew only {drawn}."
        )
    return drawn


def indices(values, size, what):
    if set(map(type, values)) == {int} and min(values) >= 0 and max(values) < size:
        return values
    return [expect.index(value, size, what) for value in values]
