"""Lists of class labels, for the exercises that measure how mixed one is."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Case, Table, case, check

Rng = np.random.Generator
WORDS = ("cat", "dog", "owl", "fox", "bee", "elk")


def mixed(rng: Rng, classes: Sequence[Any] | NDArray[Any], size: int) -> NDArray[Any]:
    """Shuffled labels in uneven shares, with every class present."""
    rest = rng.choice(classes, size - len(classes), p=rng.dirichlet(np.full(len(classes), 3.0)))
    return rng.permutation(np.concatenate([classes, rest]))


def odd_integers(rng: Rng, count: int) -> NDArray[Any]:
    """Distinct labels with gaps between them, one of them negative."""
    return np.append(-rng.integers(1, 9), rng.choice(np.arange(2, 99, 3), count - 1, replace=False))


@check(points=1, public=True)
def examples(rng: Rng) -> Iterator[Case]:
    """Public examples"""
    yield case([0, 0, 1, 1])
    yield case([1, 0, 1, 1])
    yield case([0, 1, 0, 0, 0, 0, 1, 0, 0])


@check(points=2)
def two_classes(rng: Rng) -> Iterator[Case]:
    """Two classes

    Labels 0 and 1 in uneven shares, in lists of up to 200.
    """
    for size in (7, 23, 61, 199):
        yield case(mixed(rng, [0, 1], size))


@check(points=2)
def many_classes(rng: Rng) -> Iterator[Case]:
    """Three or more classes

    Labels 0, 1, 2 and so on, with up to 30 classes.
    """
    for count in (3, 4, 7, 30):
        yield case(mixed(rng, range(count), int(rng.integers(3 * count, 6 * count))))


@check(points=2, tables=["iris", "wine", "breast-cancer"])
def real_tables(rng: Rng, table: Table) -> Iterator[Case]:
    """Real tables

    The classes of some rows of a real table, numbered from 0.
    """
    labels = table.sample(rng, int(rng.integers(40, 120))).y
    yield case(np.unique(labels, return_inverse=True)[1])


@check(points=1, edge=True)
def any_labels(rng: Rng) -> Iterator[Case]:
    """Strings, gaps and negative labels

    A label is only a name: it may be a word, or any integer.
    """
    yield case(mixed(rng, WORDS[:2], 9))
    yield case(mixed(rng, WORDS[2:], 17))
    yield case(mixed(rng, [0, 3, int(rng.integers(5, 40))], 13))
    yield case(mixed(rng, odd_integers(rng, 3), 11))


@check(points=1, edge=True)
def one_class(rng: Rng) -> Iterator[Case]:
    """A single class

    Lists in which every label is the same.
    """
    yield case([0] * int(rng.integers(1, 4)))
    yield case([1] * int(rng.integers(4, 30)))


@check(points=1, edge=True)
def empty(rng: Rng) -> Iterator[Case]:
    """No labels

    An empty array has no impurity.
    """
    yield case(np.array([], dtype=int))


def small_lists(rng: Rng) -> Iterator[Case]:
    """Probes: short lists of each sort that the checks hold."""
    for labels in ([0], [1], [1, 1], [0, 0, 0], [2, 2], [0, 1], [0, 1, 2], [0, 2], [-1, 1]):
        yield case(labels)
    yield case(["cat", "dog"])
    for size in range(3, 14):
        for ones in sorted({1, size // 3, size - 1}):
            yield case([0] * (size - ones) + [1] * ones)
    for size in range(4, 10):
        yield case(mixed(rng, range(3), size))
        yield case(mixed(rng, range(4), size + 1))
        yield case(mixed(rng, WORDS[:2], size))
        yield case(mixed(rng, [[1, 2], [0, 3], [-1, 1]][size % 3], size))
