import numpy as np

from grader.author import case, check

from ..shared.networks import example, on_a_table, on_random_rows


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X, weights, biases = example()
    yield case(X, weights, biases)
    yield case([[1.0, 2.0], [-1.0, 0.0], [0.0, 1.0]], weights, biases)


@check(points=1)
def one_row(rng):
    """One row

    A single row through one hidden layer. The result is still a matrix.
    """
    for sizes in ((2, 3, 2), (4, 4, 4), (3, 6, 5)):
        yield case(*on_random_rows(rng, 1, *sizes))


@check(points=3)
def many_rows(rng):
    """Many rows

    Each row's probabilities add up to 1, whatever the other rows are.
    """
    for sizes in ((3, 3, 3, 3), (8, 2, 5, 2), (5, 4, 6, 4)):
        yield case(*on_random_rows(rng, *sizes))


@check(points=2)
def deep_networks(rng):
    """Deep networks

    Several hidden layers of different widths.
    """
    for sizes in ((4, 3, 5, 4, 3), (3, 2, 4, 6, 3, 4, 2)):
        yield case(*on_random_rows(rng, *sizes))


@check(points=1, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Standardised measurements, with one score for each of the table's classes.
    """
    yield case(*on_a_table(rng, table)[0])


@check(points=1, edge=True)
def no_hidden_layer(rng):
    """No hidden layer

    A single layer is the last one, so it has softmax and no ReLU.
    """
    yield case(*on_random_rows(rng, 4, 3, 3))


@check(points=1, edge=True)
def large_scores(rng):
    """Large scores

    Scores in the thousands, of either sign, and rows whose scores are far from each other's.
    """
    for shift in (1000, -1000):
        X, weights, biases = on_random_rows(rng, 3, 2, 3, 2)
        yield case(X, weights, [biases[0], biases[1] + shift])
    yield far_apart(rng)


def far_apart(rng):
    """The first row's scores are near 0, and the second's in the thousands."""
    X = [[float(rng.integers(1, 4))], [1000.0 * rng.integers(2, 9)]]
    return case(X, [np.ones((1, 1)), np.array([[1.0, 0.5]])], [np.zeros(1), np.zeros(2)])
