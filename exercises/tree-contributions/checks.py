import numpy as np

from grader.author import case, check, expect

from ..shared.tree_tables import waves
from ..shared.trees import fitted, random_tree, route

TOLERANCE = 1e-4
PRICES = {
    "feature": 0,
    "threshold": 80.0,
    "predict": 200.0,
    "left": {"predict": 140.0},
    "right": {
        "feature": 1,
        "threshold": 30.0,
        "predict": 260.0,
        "left": {"predict": 300.0},
        "right": {
            "feature": 0,
            "threshold": 120.0,
            "predict": 230.0,
            "left": {"predict": 210.0},
            "right": {"predict": 280.0},
        },
    },
}


def compare(got, expected, tree, x):
    bias, contributions = expect.values(got, "bias", "contributions")
    expect.close(bias, expected[0], TOLERANCE, what="the bias")
    expect.close(contributions, expected[1], TOLERANCE, what="the contributions")


def grown(rng, X, y, depth, places=3):
    """A tree that holds its rows' means, and those rows with the longest way down first."""
    shape = random_tree(rng, X, depth)
    tree = fitted(shape, X, y, lambda targets: round(float(targets.mean()), places), splits=True)
    return tree, sorted(X, key=lambda row: -len(route(tree, row)))


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case(PRICES, [130.0, 45.0, 2.0])
    yield case(PRICES, [60.0, 10.0, 1.0])


@check(points=2)
def one_split(rng):
    """One split

    One feature takes the whole change from the root to the leaf. The others contribute 0.
    """
    for features in (1, 3, 5):
        tree, rows = grown(rng, *waves(rng, 8, features), 1)
        yield from (case(tree, row - 0.05) for row in rows[:2])


@check(points=2)
def several_splits(rng):
    """Several splits

    Each step down the tree is credited to the feature that was asked about before it.
    """
    for depth, features in ((2, 8), (3, 6), (4, 10)):
        tree, rows = grown(rng, *waves(rng, 16, features), depth)
        yield from (case(tree, row - 0.05) for row in rows[:8:4])


@check(points=2)
def repeated_features(rng):
    """Features that are asked about again

    A feature's contribution gathers every step that it decided.
    """
    for depth, features in ((3, 1), (4, 2), (6, 2)):
        tree, rows = grown(rng, *waves(rng, 20, features), depth)
        yield from (case(tree, row - 0.05) for row in rows[:8:4])


@check(points=2, tables=["diabetes"])
def diabetes(rng, table):
    """The diabetes table

    Explain predictions for real patients. Some of their values equal a threshold.
    """
    table = table.sample(rng, 60)
    tree, rows = grown(rng, table.X, table.y, 4)
    yield from (case(tree, row) for row in rows[::10])


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    A tree that is one leaf, and a row that equals the threshold.
    """
    X, y = waves(rng, 4, 2)
    yield case({"predict": float(y[0])}, X[0])
    tree, _ = grown(rng, X, y + np.arange(4) ** 3 * 100, 1)
    yield case(tree, np.full(2, tree["threshold"]))
