import numpy as np

from grader.author import case, check

from ..shared.branches import BRANCH_NAMES, bands, uneven_branches
from ..shared.labels import odd_integers


def divided_targets(rng, branches, rows):
    """Each branch has a mean of its own."""
    groups = uneven_branches(rng, branches, rows)
    means = 3 * rng.permutation(branches) + rng.integers(-20, 20)
    return np.round(rng.normal(means[groups], 2), 1), groups


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    yield case([1.0, 3.0, 5.0, 7.0, 9.0], [0, 0, 1, 1, 1])
    yield case([2.0, 2.0, 6.0, 6.0], [0, 0, 1, 1])
    yield case([4.0, 10.0, 1.0], [1, 0, 1])


@check(points=3)
def two_branches(rng):
    """Two branches

    Targets, some of them negative, divided between branches 0 and 1 of unequal size.
    """
    for rows in (7, 13, 31, 199):
        yield case(*divided_targets(rng, 2, rows))


@check(points=2)
def many_branches(rng):
    """Three or more branches

    Up to 30 branches, some of them with a single row.
    """
    for branches, rows in ((3, 17), (5, 41), (30, 150)):
        yield case(*divided_targets(rng, branches, rows))


@check(points=2, tables=["diabetes"])
def a_real_table(rng, table):
    """A real table

    The progress of a disease, divided into bands by one of the patients' measurements.
    """
    for count in (2, 3, 5):
        rows = table.sample(rng, int(rng.integers(40, 200)))
        yield case(rows.y.astype(float), bands(rng, rows, count))


@check(points=1, edge=True)
def any_branches(rng):
    """Named branches

    A branch's name may be a word, or any integer.
    """
    for names in (np.array(BRANCH_NAMES[:2]), odd_integers(rng, 3)):
        targets, groups = divided_targets(rng, len(names), 15)
        yield case(targets, names[groups])


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One row, one branch, equal targets, and a branch for every row.
    """
    targets, groups = divided_targets(rng, 2, 7)
    yield case(targets[:1], groups[:1])
    yield case(targets, groups * 0)
    yield case(np.full(7, targets[0]), groups)
    yield case(targets, rng.permutation(7))
