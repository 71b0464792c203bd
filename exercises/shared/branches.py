"""Rows divided among branches, for the exercises that score a given split."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Case, Table, case, check

from .labels import WORDS, Rng, mixed, odd_integers

BRANCH_NAMES = ("rain", "sun", "overcast", "fog")


def uneven_branches(rng: Rng, branches: int, rows: int) -> NDArray[Any]:
    """Each row's branch, from 0. One branch has over half the rows, so that weights matter."""
    rest = mixed(rng, range(branches), max(rows // 2, branches))
    return rng.permutation(np.append(rest, np.full(rows - len(rest), rng.integers(branches))))


def divided(rng: Rng, classes: int, branches: int, rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Labels and branches from 0, all of them present. Each branch leans to a class."""
    groups = uneven_branches(rng, branches, rows)
    labels = mixed(rng, range(classes), rows)
    leaning = np.argsort(groups + rng.normal(0, branches / 4, rows))
    labels[leaning] = np.sort(labels)
    return labels, groups


def bands(rng: Rng, table: Table, count: int) -> NDArray[Any]:
    """Cut a random column at random quantiles, and number the bands that have rows."""
    column = table.X[:, rng.integers(table.X.shape[1])]
    edges = np.sort(np.quantile(column, rng.uniform(0.15, 0.85, count - 1)))
    return np.unique(np.digitize(column, edges, right=True), return_inverse=True)[1]


@check(points=1, public=True)
def examples(rng: Rng) -> Iterator[Case]:
    """Public examples"""
    yield case([0, 0, 1, 1], [0, 0, 1, 1])
    yield case([1, 1, 1, 0, 1, 0], [0, 0, 0, 0, 1, 1])
    yield case([1, 1, 1, 0, 0, 1, 1, 1, 1], [0, 1, 0, 1, 1, 0, 1, 0, 0])


@check(points=2)
def two_branches(rng: Rng) -> Iterator[Case]:
    """Two branches

    Branches 0 and 1, of unequal size. Each holds both of the labels 0 and 1.
    """
    for rows in (7, 13, 31, 75, 199):
        pairs = np.hstack([divided(rng, 2, 2, rows), [[0, 0, 1, 1], [0, 1, 0, 1]]])
        yield case(*rng.permutation(pairs, axis=1))


@check(points=2)
def many_branches(rng: Rng) -> Iterator[Case]:
    """More branches and classes

    Up to 30 of each. A class may be absent from a branch.
    """
    for classes, branches, rows in ((2, 3, 17), (3, 2, 19), (4, 5, 41), (30, 30, 150)):
        yield case(*divided(rng, classes, branches, rows))


@check(points=2, tables=["iris", "wine", "breast-cancer"])
def real_tables(rng: Rng, table: Table) -> Iterator[Case]:
    """Real tables

    Rows of a real table, divided into bands by one of their measurements.
    """
    table = table.sample(rng, int(rng.integers(40, 120)))
    yield case(np.unique(table.y, return_inverse=True)[1], bands(rng, table, 3))


@check(points=1, edge=True)
def any_labels(rng: Rng) -> Iterator[Case]:
    """Strings, gaps and negative labels

    A label is only a name: it may be a word, or any integer.
    """
    for names in (np.array(WORDS[:2]), odd_integers(rng, 3)):
        labels, groups = divided(rng, len(names), 2, 15)
        yield case(names[labels], groups)


@check(points=1, edge=True)
def any_branches(rng: Rng) -> Iterator[Case]:
    """Named branches

    A branch's name may be a word, or any integer.
    """
    for names in (np.array(BRANCH_NAMES[:2]), odd_integers(rng, 3)):
        labels, groups = divided(rng, 2, len(names), 15)
        yield case(labels, names[groups])


@check(points=1, edge=True)
def extremes(rng: Rng) -> Iterator[Case]:
    """Extremes

    One row, one branch, one class, and a branch for every row.
    """
    labels, groups = divided(rng, 2, 2, int(rng.integers(5, 15)))
    yield case(labels[:1], groups[:1])
    yield case(labels, groups * 0)
    yield case(labels * 0, groups)
    yield case(labels, rng.permutation(len(labels)))


def small_divisions(rng: Rng) -> Iterator[Case]:
    """Probes: a few rows of each sort that the checks hold."""
    for rows in [3, 4, 5, 6, 7, 8, 9, 10] * 4:
        yield case(*divided(rng, 2, 2, rows))
    for rows in range(5, 11):
        # Each of the three has a mix of its own, so that merging any two changes the answer.
        two, three = [0, 0, 1, 1] + [0] * (rows - 4), [0, 1, 1, 2] + [rows % 2] * (rows - 4)
        yield case(two, three)
        yield case(three, two)
        labels, groups = divided(rng, 2, 2, rows)
        yield case(np.array(WORDS)[labels], groups)
        yield case(labels, np.array(BRANCH_NAMES)[groups])
