from collections import Counter

import numpy as np

from grader.author import Misconception, case, show

from ..shared.tree_flaws import marked
from ..shared.tree_working import flaw_steps
from ..shared.trees import is_leaf, nodes, predict
from .lawful import first_outvoted, growth_for, judge, read_answer, read_member
from .randomness import Unlawful

NO_BOOTSTRAP = Misconception(
    "no-bootstrap",
    "Every tree sees every row once. Shuffling changes nothing: a bootstrap sample is drawn with "
    "replacement.",
)
SAME_SAMPLE = Misconception(
    "same-sample",
    "Your trees share one sample of rows. Is it drawn before the loop, or is the generator seeded "
    "again for each tree?",
)
SAMPLE_UNUSED = Misconception(
    "sample-unused", "You draw a sample for each tree, and then grow the tree on the whole table."
)
FEATURES_PER_TREE = Misconception(
    "features-per-tree",
    "All the splits of a tree have the same candidates. Are they drawn once for the tree, or is a "
    "generator seeded again at each node?",
)
ALL_FEATURES = Misconception(
    "all-features",
    "Every split may choose among all the features. That is bagging, whose trees are much alike.",
)
OUTSIDE_CANDIDATES = Misconception(
    "outside-candidates",
    "Your splits use features that they did not draw. Either the search ignores the candidates, "
    "or it reports a place in the list of candidates and not a column of `X`.",
)
ONE_TREE_DECIDES = Misconception(
    "one-tree-decides", "Your predictions are those of a single tree. Every tree has a vote."
)


@NO_BOOTSTRAP.instead_of("bootstrap")
def shuffled(_, rng, rows):
    return rng.permutation(rows)


@SAME_SAMPLE.instead_of("bootstrap")
def seeded_again(bootstrap, rng, rows):
    return bootstrap(np.random.default_rng(0), rows)


@SAMPLE_UNUSED.instead_of("sample")
def whole_table(_, X, y, rows):
    return X, y


@FEATURES_PER_TREE.instead_of("drawer")
def drawn_once(drawer, rng, features):
    candidates = drawer(rng, features)()
    return lambda: candidates


@ALL_FEATURES.instead_of("draw_candidates")
def every_feature(_, rng, features):
    return list(range(features))


@OUTSIDE_CANDIDATES.instead_of("best_split")
def among_all(best_split, X, y, candidates):
    return best_split(X, y, range(X.shape[1]))


@ONE_TREE_DECIDES.instead_of("vote")
def first_ballot(_, labels):
    return labels[0]


@ONE_TREE_DECIDES.instead_of("vote")
def last_ballot(_, labels):
    return labels[-1]


def probes(rng):
    # Chance needs room: with fewer trees, rows or features a mistake would show only now and then.
    for seed in range(10):
        X = np.column_stack([rng.permutation(8) for _ in range(9)]).astype(float)
        queries = rng.integers(0, 8, (12, 9)).astype(float)
        yield case(X, np.arange(8) % 5, queries, 7, 2, seed)


def fingerprint(answer, X, y, X_query, n_trees, max_depth, seed):
    """The property that is broken, since two forests with one mistake share nothing else."""
    try:
        judge(answer, X, y, X_query, n_trees, max_depth)
    except Unlawful as unlawful:
        kind = unlawful.kind
    else:
        return "lawful"
    if kind not in ("tree", "vote"):
        return kind
    predictions, forest = answer
    # A loop that goes wrong keeps its first tree or its last.
    ends = [read_member(forest[at], at, *X.shape)[0] for at in (0, n_trees - 1)]
    if kind == "vote":
        alone = [[predict(tree, row) for row in X_query] for tree in ends]
        return "one tree's predictions" if predictions in alone else kind
    on_every_row = growth_for([(tree, list(range(len(y)))) for tree in ends], X, y, max_depth)
    return kind if on_every_row.flaw else "grown on every row"


def explain(got, X, y, X_query, n_trees, max_depth, seed):
    predictions, planted = read_answer(got, X, X_query, n_trees)
    trees = [tree for tree, _ in planted]
    kind = fingerprint(got, X, y, X_query, n_trees, max_depth, seed)
    if kind in ("whole", "same", "uneven rows", "distinct"):
        for number, (_, rows) in enumerate(planted[:3]):
            yield f"Sorted, the sample of tree {number} is `{show(sorted(rows))}`."
    elif kind in ("stale", "unfair"):
        for number, tree in enumerate(trees[:3]):
            draws = [node["candidates"] for _, node in nodes(tree) if not is_leaf(node)]
            yield f"The splits of tree {number} have the candidates `{show(draws)}`."
    elif flaw := (growth := growth_for(planted, X, y, max_depth)).flaw:
        number = flaw.at.number
        yield f"Tree {number} has the sample `{show(planted[number][1])}`."
        if candidates := flaw.at.node.get("candidates"):
            yield f"The node may choose among the features `{show(candidates)}`."
        yield from flaw_steps(growth, flaw)
        yield marked(trees[number], flaw, f"Your tree {number}.")
    elif outvoted := first_outvoted(predictions, trees, X_query):
        query, votes = outvoted
        tally = ", ".join(f"{n} for `{show(label)}`" for label, n in Counter(votes).most_common())
        yield f"For `{show(X_query[query])}` your trees predict `{show(votes)}`: {tally}."
