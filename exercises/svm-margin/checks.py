import numpy as np

from grader.author import Wrong, case, check, expect, show

from ..shared.svm_planes import signed_scores

MUST_LIST, MAY_LIST = 1e-9, 1e-3


def read_support(support, rows):
    if not isinstance(support, list) or any(isinstance(row, list | bool) for row in support):
        raise Wrong(
            "The second value should be a flat list of row numbers, such as `[0, 3]`, "
            f"but it is `{show(support)}`."
        )
    return [expect.index(row, rows, "each support vector's row number") for row in support]


def compare(got, expected, X, y, w, b):
    margin, support = expect.values(got, "margin", "support")
    expect.close(margin, expected[0], 1e-4, what="the margin")
    listed = read_support(support, len(X))
    if len(set(listed)) < len(listed):
        raise Wrong("You list a support vector more than once.")
    beyond = signed_scores(X, y, w, b) / np.linalg.norm(w) - expected[0]
    for row in listed:
        if beyond[row] > MAY_LIST:
            raise Wrong(f"You list row {row}, but it lies {show(beyond[row])} beyond the margin.")
    for row in np.flatnonzero(beyond <= MUST_LIST):
        if row not in listed:
            raise Wrong(f"Row {row} is a support vector too, but you leave it out.")


def separated(rng, rows, features):
    """Rows labelled by their side of a hyperplane that misses the origin."""
    X = rng.normal(0, 3, (rows, features)).round(2)
    w = (rng.uniform(1.2, 3, features) * rng.choice([-1, 1], features)).round(2)
    b = round(rng.uniform(1, 3) * rng.choice([-1, 1]), 2)
    y = np.where(X @ w + b < 0, -1, 1)
    return (X + y[:, None] * w * rng.uniform(0.1, 0.4)).round(2), y, w, b


def on_a_grid(rng, levels):
    """Whole numbers, so that rows tie exactly. A level is a row's label times its score."""
    y = rng.permutation(np.resize([1, -1], len(levels)))
    slope, b = rng.choice([-3, -2, 2, 3], 2).tolist()
    across = rng.permutation(len(levels)) - 2.0
    X = np.column_stack([across, y * rng.permutation(levels) - b - slope * across])
    return X, y, np.array([slope, 1.0]), float(b)


def parted_by_rounding(rng):
    """Many rows tie on paper, but tenths are not exact in binary."""
    X, y, w, b = on_a_grid(rng, [2] * 9 + [3, 5])
    return (X * 0.7).round(1), y, (w * 0.3).round(1), round(b * 0.21, 2)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X = [[0.0, 0.0], [1.0, 0.5], [3.0, 1.5], [1.0, 3.0], [4.0, 3.0]]
    yield case(X, [-1, -1, 1, 1, 1], [3.0, 4.0], -10.0)
    yield case([[1.0], [2.0], [6.0]], [-1, 1, 1], [2.0], -5.0)


@check(points=3)
def separating(rng):
    """Separating hyperplanes

    Every row is on its own side, and the weights may have any length.
    """
    for rows, features in ((6, 2), (15, 3), (30, 6)):
        yield case(*separated(rng, rows, features))


@check(points=1)
def several_support_vectors(rng):
    """Several support vectors

    Rows of both classes lie exactly on the margin.
    """
    for levels in ([2, 2, 3, 5], [3, 3, 3, 3, 4, 7, 9]):
        yield case(*on_a_grid(rng, levels))


@check(points=2)
def wrong_side(rng):
    """Rows on the wrong side

    The margin is then negative, and set by the row that is farthest on the wrong side.
    """
    for rows, features in ((8, 2), (20, 4)):
        X, y, w, b = separated(rng, rows, features)
        y[rng.choice(rows, 3, replace=False)] *= -1
        yield case(X, y, w, b)


@check(points=1, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    One class against the rest, with the hyperplane halfway between their means.
    """
    y = np.where(table.y == table.y[0], 1, -1)
    inside, outside = table.X[y > 0].mean(axis=0), table.X[y < 0].mean(axis=0)
    w = inside - outside
    rows = rng.permutation(len(y))[:40]
    yield case(table.X[rows], y[rows], w, float(-w @ (inside + outside) / 2))


@check(points=1, edge=True)
def rounding(rng):
    """Ties that rounding parts

    Rows whose distances are equal on paper, and differ in the last digits on a computer.
    """
    for _ in range(3):
        yield case(*parted_by_rounding(rng))


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One row, a row on the hyperplane, a row just beyond the margin, and tiny or huge weights.
    """
    yield case(*separated(rng, 1, 2))
    yield case(*on_a_grid(rng, [0, 1, 4]))
    yield case(*on_a_grid(rng, [2, 2 + 1 / 64, 4]))
    X, y, w, b = separated(rng, 8, 3)
    for scale in (2.0**-12, 2.0**12):
        yield case(X, y, w * scale, b * scale)
