import numpy as np

from grader.author import Wrong, case, check, expect

from ..shared.svm_planes import signed_scores

ALLOWANCE = 0.05


def read_plane(got, X):
    w, b = expect.values(got, "w", "b")
    return expect.array(w, X.shape[1:], "`w`"), expect.number(b, "`b`")


def hinge_losses(X, y, w, b):
    return np.maximum(0, 1 - signed_scores(X, y, w, b))


def objective(X, y, C, w, b):
    return w @ w / 2 + C * hinge_losses(X, y, w, b).sum()


def compare(got, expected, X, y, C):
    mine, least = (objective(X, y, C, *read_plane(each, X)) for each in (got, expected))
    if not mine <= least * (1 + ALLOWANCE):  # so written that NaN, from an overflow, fails too
        raise Wrong(
            f"Your objective is {mine:.4g}, but the least possible is {least:.4g}, and yours may "
            f"be at most {ALLOWANCE:.0%} above it."
        )


def two_clouds(rng, negatives, positives, features, gap, offset):
    """Their centres are `gap` apart, and halfway between them is `offset` from the origin."""
    y = rng.permutation(np.repeat([-1, 1], [negatives, positives]))
    direction = rng.normal(size=features)
    direction /= np.linalg.norm(direction)
    centres = np.outer(y * gap / 2 + offset * rng.choice([-1, 1]), direction)
    return (centres + rng.uniform(-0.8, 0.8, centres.shape)).round(2), y


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([[0.0], [2.0]], [-1, 1], 1.0)
    yield case([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [2.0, 2.0]], [-1, -1, 1, 1], 0.5)


@check(points=2)
def separable(rng):
    """Classes apart

    Many hyperplanes separate these classes, and few have a margin near the widest.
    """
    for features in (2, 3):
        yield case(*two_clouds(rng, 6, 6, features, gap=2.4, offset=0.6), 1.0)


@check(points=2)
def overlapping(rng):
    """Classes that overlap

    Some rows must pay, and the boundary is far from the origin.
    """
    for features in (2, 4):
        yield case(*two_clouds(rng, 8, 8, features, gap=1.1, offset=1.3), 1.0)


@check(points=2)
def the_effect_of_c(rng):
    """The effect of C

    The same rows with a small C and with a large one.
    """
    X, y = two_clouds(rng, 6, 6, 2, gap=1.4, offset=0.8)
    for C in (0.1, 2.0):
        yield case(X, y, C)


@check(points=2, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Standardised measurements, one class against the rest.
    """
    X = ((table.X - table.X.mean(axis=0)) / table.X.std(axis=0))[:, -4:].round(2)
    y = np.where(table.y == table.y[-1], 1, -1)
    rows = np.concatenate([rng.choice(np.flatnonzero(y == side), 10, False) for side in (-1, 1)])
    rng.shuffle(rows)
    yield case(X[rows], y[rows], 0.5)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    Two rows and one feature, and a class that is far outnumbered.
    """
    yield case(*two_clouds(rng, 1, 1, 1, gap=2.4, offset=1), 1.0)
    yield case(*two_clouds(rng, 12, 2, 2, gap=2, offset=0.5), 0.5)
