import numpy as np

from grader.author import case, check

from ..shared.labels import WORDS, odd_integers
from ..shared.tree_flaws import reject
from ..shared.tree_growth import Rules, growth_of
from ..shared.tree_tables import bands


def compare(got, expected, X, y, max_depth):
    reject(growth_of(got, X, y, Rules(max_depth)).flaw)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X, y = [[1.0], [2.0], [3.0], [4.0], [5.0]], [0, 0, 1, 0, 1]
    yield case(X, y, 1)
    yield case(
        [[1.0, 1.0], [2.0, 5.0], [3.0, 2.0], [6.0, 1.0], [7.0, 2.0], [8.0, 6.0]],
        [0, 0, 0, 1, 1, 0],
        2,
    )


@check(points=2)
def one_split(rng):
    """One split

    With `max_depth` 1 the tree is the best split and two leaves, each with its majority label.
    """
    for features, classes in ((1, 2), (2, 3), (3, 2), (3, 4)):
        yield case(*bands(rng, 16, features, classes), 1)


@check(points=0.5, edge=True)
def close_calls(rng):
    """Close calls

    Rows on which entropy, or other weights, would choose another split.
    """
    for y in ([0, 0, 0, 0, 1, 2, 0, 3], [0, 0, 1, 0, 1]):
        values = np.sort(rng.choice(50, (len(y), 1), replace=False), axis=0)
        yield case(values * rng.choice([-0.5, 0.5]), y, 1)


@check(points=2)
def grown_in_full(rng):
    """Grown in full

    The depth limit is out of reach, so growth ends at pure nodes. Features are used again.
    """
    for rows, features, classes in ((12, 1, 2), (16, 2, 3), (16, 3, 4)):
        yield case(*bands(rng, rows, features, classes), 20)


@check(points=1.5)
def depth_limit(rng):
    """The depth limit

    Growth is cut short at depth 2 or 3, where the leaves are still mixed.
    """
    for max_depth, features, classes in ((2, 1, 3), (2, 2, 5), (3, 2, 9)):
        yield case(*bands(rng, 24, features, classes), max_depth)


@check(points=1.5, tables=["iris", "wine", "clinic"])
def tables(rng, table):
    """Tables of measurements

    Repeated values, tied splits and uneven classes. Any resolution of a tie is right.
    """
    table = table.sample(rng, 36)
    yield case(table.X[:, :4], np.unique(table.y, return_inverse=True)[1], 3)


@check(points=0.5, edge=True)
def any_labels(rng):
    """Strings, gaps and negative labels

    A label is only a name. Leaves hold the labels themselves.
    """
    for names in (np.array(WORDS[:3]), odd_integers(rng, 3)):
        X, y = bands(rng, 10, 2, 3)
        yield case(X, names[y], 2)


@check(points=1, edge=True)
def nothing_to_split(rng):
    """Nothing to split

    One row, one class, a `max_depth` of 0, equal rows with different labels, and no gain.
    """
    low, high = np.sort(rng.choice(50, 2, replace=False)).astype(float)
    yield case([[low, high]], [0], 3)
    yield case([[low], [high], [high + 1]], [0, 0, 0], 3)
    yield case([[low], [high], [high + 1]], [0, 1, 1], 0)
    yield case([[high, low]] * 5, [0, 1, 1, 1, 2], 3)
    yield case([[low], [low], [low], [high]], [1, 0, 0, 1], 3)
    yield case([[low, low], [low, high], [high, low], [high, high]], [0, 1, 1, 0], 2)
