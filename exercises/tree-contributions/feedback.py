from itertools import pairwise

import numpy as np

from grader.author import Misconception, case, show

from ..shared.tree_drawing import draw_tree, route_steps
from ..shared.tree_tables import in_a_row
from ..shared.tree_walking import STRICT_LESS_THAN, SWAPPED_SIDES
from ..shared.trees import route, smaller_trees
from .checks import grown
from .reference import tree_contributions

CREDITS_THE_CHILD = Misconception(
    "credits-the-child",
    "You credit a change to the feature of the node that you arrive at. It was caused by the "
    "question at the node that you left.",
)
CHANGE_FROM_ROOT = Misconception(
    "change-from-root",
    "You measure every change from the root's mean, so the early steps count again and again.",
)
REVERSED_SIGN = Misconception(
    "reversed-sign", "Your signs are reversed: a step that raises the prediction is positive."
)
OVERWRITES_FEATURE = Misconception(
    "overwrites-feature",
    "When a feature is asked about twice, you keep only its last change. Every one counts.",
)
ONE_PER_STEP = Misconception(
    "one-per-step", "You return one number for each split passed. Return one for each feature."
)
BIAS_IS_THE_LEAF = Misconception(
    "bias-is-the-leaf",
    "Your bias is the leaf's prediction. It should be what the tree says before it asks anything.",
)


@CREDITS_THE_CHILD.instead_of("credits")
def a_level_too_low(credits, path):
    changes = zip(path[1:], credits(path), strict=True)
    return [(child.get("feature", own), change) for child, (own, change) in changes]


@CHANGE_FROM_ROOT.instead_of("credits")
def running_total(credits, path):
    steps = credits(path)
    return [(step[0], sum(change for _, change in steps[:at])) for at, step in enumerate(steps, 1)]


@REVERSED_SIGN.instead_of("credits")
def negated(credits, path):
    return [(feature, -change) for feature, change in credits(path)]


@OVERWRITES_FEATURE.instead_of("totals")
def last_change(totals, changes, features):
    return totals(dict(changes).items(), features)


@ONE_PER_STEP.instead_of("totals")
def changes_alone(_, changes, features):
    return [change for _, change in changes]


@BIAS_IS_THE_LEAF.instead_of("bias")
def from_the_leaf(bias, path):
    return bias(path[::-1])


def probes(rng):
    for depth, features in [(1, 2), (2, 1), (2, 2), (2, 3), (3, 2)] * 3:
        y = rng.choice(30, 6, replace=False)
        tree, rows = grown(rng, in_a_row(rng, y, features), y, depth, places=0)
        yield case(tree, rows[0] - 0.5)
        yield case(tree, rows[0])


def simplify(tree, x):
    yield from (case(smaller, x) for smaller in smaller_trees(tree))
    yield case(tree, np.round(x))


def explain(got, tree, x):
    path = route(tree, x)
    yield f"The bias is the root's mean, {show(tree['predict'])}."
    for step, ((_, up), (_, down)) in zip(route_steps(tree, x), pairwise(path), strict=True):
        change = f"{down['predict'] - up['predict']:+.6g}".replace("-", "−")
        yield (
            f"{step} The mean goes from {show(up['predict'])} to {show(down['predict'])}, "
            f"so feature {up['feature']} gets {change}."
        )
    yield f"Added up by feature, the contributions are `{show(tree_contributions(tree, x)[1])}`."
    caption = "The tree, with each split's mean in brackets."
    yield draw_tree(tree, caption, {path[-1][0]: "x ends here"}, predictions=True)
