from grader.author import case, check, expect

from ..shared.distance_matrices import two_tables

KINDS = ("linear", "polynomial", "rbf", "sigmoid")


def compare(got, expected, *_):
    expect.close(got, expected, 1e-4, relative=1e-6)


def cases_of(rng, kind):
    for shape, degree, sign in (((3, 3, 2), 2, 1), ((2, 6, 4), 3, -1), ((7, 4, 3), 5, 1)):
        gamma, coef0 = rng.uniform([0.05, 0.2], [0.4, 0.9]).round(2).tolist()
        yield case(*two_tables(rng, *shape), kind, gamma, degree, sign * coef0)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    for kind in KINDS:
        yield case([[1.0, 2.0]], [[3.0, 1.0], [1.0, 2.0]], kind, 0.1, 2, 1.0)


@check(points=1)
def linear(rng):
    """The linear kernel

    Inner products alone, whatever gamma, degree and coef0 are.
    """
    return cases_of(rng, "linear")


@check(points=2)
def polynomial(rng):
    """The polynomial kernel

    Odd and even degrees, with coef0 of either sign.
    """
    return cases_of(rng, "polynomial")


@check(points=2)
def rbf(rng):
    """The RBF kernel

    Several values of gamma, between tables of the same length and of different lengths.
    """
    return cases_of(rng, "rbf")


@check(points=2)
def sigmoid(rng):
    """The sigmoid kernel

    Several values of gamma, with coef0 of either sign.
    """
    return cases_of(rng, "sigmoid")


@check(points=1, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    All four kernels, on standardised measurements against themselves.
    """
    X = (table.sample(rng, 8).X - table.X.mean(axis=0)) / table.X.std(axis=0)
    for kind in KINDS:
        yield case(X, X, kind, 1 / X.shape[1], 3, 1.0)


@check(points=1, edge=True)
def extremes(rng):
    """Extremes

    One row, one feature, degree 1 and a coef0 of 0. The result is always a matrix.
    """
    for kind in KINDS:
        for shape in ((1, 1, 2), (3, 1, 1)):
            yield case(*two_tables(rng, *shape), kind, 0.25, 1, 0.0)
