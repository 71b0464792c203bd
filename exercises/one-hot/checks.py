import numpy as np

from grader.author import case, check

from ..shared.labels import mixed, odd_integers

COLOURS = ("red", "green", "blue", "grey", "gold", "teal", "pink", "greenish")


def unsorted(rng, categories, rows):
    """Training values in which the category that sorts last comes first."""
    return np.append(max(categories), mixed(rng, categories, rows - 1))


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case(["red", "green", "red", "blue"], ["green", "red", "pink", "blue"])
    yield case([10, 2, 2], [2, 10, 10])


@check(points=3)
def known_categories(rng):
    """Known categories

    Every category of the training values occurs again, and no other. Columns are in sorted order.
    """
    for count in (2, 3, 6):
        known = rng.choice(COLOURS, count, replace=False)
        yield case(unsorted(rng, known, 3 * count), mixed(rng, known, 2 * count + 1))


@check(points=2, tables=["fruit", "iris"])
def missing_categories(rng, table):
    """Categories that do not recur

    A category of the training values keeps its column, even when no value to encode has it.
    """
    train = table.sample(rng).y
    yield case(train, rng.choice(train[train != train[0]], 9))


@check(points=2)
def unseen_categories(rng):
    """Unseen categories

    A value that the training values lack gets a row of zeros, and no column.
    """
    for count in (2, 4, 6):
        names = rng.permutation(COLOURS)
        yield case(unsorted(rng, names[:count], 2 * count), mixed(rng, names[: count + 2], 11))


@check(points=1, edge=True)
def integer_categories(rng):
    """Integers as categories

    An integer is only a name, and may be negative or leave gaps. Integers sort as numbers.
    """
    for known in ([9, *odd_integers(rng, 2), 100], odd_integers(rng, 30)):
        yield case(unsorted(rng, known, len(known) + 3), mixed(rng, known, len(known) + 1))


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    With one category, or one value, the answer is still a table.
    """
    names = rng.permutation(COLOURS)
    yield case(names[[0, 0]], names[[0, 0, 0]])
    yield case(names[:1], names[:1])
    yield case(np.sort(names[:3]), names[:1])
