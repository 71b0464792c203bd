"""Judge an ID3 tree node by node, on the rows that reach each, however ties fell."""

from grader.author import expect, show

from ..shared.splits import TIE
from ..shared.tree_flaws import Flaw, Visit, first, minority_vote
from ..shared.trees import is_leaf, predict, read_tree, route
from .reference import gain


def read_answer(got, X, X_query):
    predictions, tree = expect.values(got, "predictions", "tree")
    predictions = expect.labels(predictions, len(X_query), "query row")
    return predictions, read_tree(tree, X.shape[1], categories=True)


def first_flaw(got, X, y, X_query):
    predictions, tree = read_answer(got, X, X_query)
    table = list(zip(X.tolist(), y.tolist(), strict=True))
    root = Visit((), tree, list(range(len(y))))
    return first(flaws(root, table, range(X.shape[1]))) or stray(predictions, tree, X_query)


def flaws(at, table, unused):
    node, rows = at.node, [table[row] for row in at.rows]
    labels = [label for _, label in rows]
    yield minority_vote(at, labels)
    if len(set(labels)) == 1:
        if not is_leaf(node):
            yield Flaw(at, "pure", "is split, though its rows all have one label.")
        return
    gains = {feature: gain(rows, feature) for feature in unused}
    best = max(gains, key=gains.get, default=None)
    if is_leaf(node):
        if gains and gains[best] > TIE:
            yield Flaw(at, "early", f"is a leaf, but feature {best} gains {gains[best]:.4g}.")
    elif (feature := node["feature"]) not in gains:
        yield Flaw(at, "reused", f"splits on feature {feature}, which is already used above it.")
    elif gains[feature] < gains[best] - TIE:
        complaint = (
            f"splits on feature {feature}, which gains {show(round(gains[feature], 9))}, "
            f"but feature {best} gains {show(gains[best])}."
        )
        yield Flaw(at, "split", complaint, feature)
    else:
        yield from flaws_below(at, table, [each for each in unused if each != feature])


def flaws_below(at, table, unused):
    feature, branches = at.node["feature"], at.node["branches"]
    column = [row[feature] for row, _ in table]
    if absent := sorted({column[row] for row in at.rows} - set(branches)):
        yield Flaw(at, "branches", f"has no branch for {show(absent[0])}, which its rows need.")
    for category, child in branches.items():
        below = Visit((*at.path, category), child, [r for r in at.rows if column[r] == category])
        if below.rows:
            yield from flaws(below, table, unused)
        elif is_leaf(child):
            yield minority_vote(below, [table[row][1] for row in at.rows], "its parent's")
        else:
            yield Flaw(below, "empty", "has no rows, so it must be a leaf.")


def stray(predictions, tree, X_query):
    """The first prediction that is not what the student's own tree says."""
    for query, (said, row) in enumerate(zip(predictions, X_query, strict=True)):
        if said != (own := predict(tree, row)):
            complaint = (
                f"is where query row {query}, `{show(row)}`, ends. It predicts {show(own)}, "
                f"but you return {show(said)}."
            )
            return Flaw(Visit(*route(tree, row)[-1], []), "query", complaint, query)
    return None
