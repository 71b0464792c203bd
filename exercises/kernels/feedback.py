import numpy as np

from grader.author import Misconception, case, show

from ..shared.distance_matrices import tidy_tables
from ..shared.distance_mistakes import EQUAL_LENGTHS_ONLY, transposing, worst_entry
from .checks import KINDS
from .reference import kernel_matrix

axes = {"A": "rows_a features", "B": "rows_b features", "degree": ""}

LINEAR_WITH_SETTINGS = Misconception(
    "linear-with-settings", "Your linear kernel uses `gamma` or `coef0`. It has no use for either."
)
POLYNOMIAL_WITHOUT_GAMMA = Misconception(
    "polynomial-without-gamma", "Your polynomial kernel leaves out `gamma`."
)
CONSTANT_OUTSIDE = Misconception(
    "constant-outside",
    "In your polynomial kernel the power does not cover the whole sum. Check your brackets.",
)
UNSQUARED_DISTANCE = Misconception(
    "unsquared-distance", "Your RBF kernel uses the distance itself, not its square."
)
MISSING_MINUS = Misconception(
    "missing-minus", "Your RBF kernel grows as rows move apart. It should fall from 1 towards 0."
)
GAMMA_AS_WIDTH = Misconception(
    "gamma-as-width",
    "Your RBF kernel divides by `gamma`, as if it were the width σ of another common form. "
    "Here a larger `gamma` makes the kernel narrower.",
)
LOGISTIC_SIGMOID = Misconception(
    "logistic-sigmoid",
    "You use the logistic function, which runs from 0 to 1. Despite its name, the sigmoid kernel "
    "runs from −1 to 1.",
)
TRANSPOSED = transposing("kernel_matrix")


@LINEAR_WITH_SETTINGS.instead_of("linear")
def scaled_and_shifted(_, products, gamma, coef0):
    return gamma * products + coef0


@LINEAR_WITH_SETTINGS.instead_of("linear")
def shifted(_, products, gamma, coef0):
    return products + coef0


@POLYNOMIAL_WITHOUT_GAMMA.instead_of("polynomial")
def unscaled(polynomial, products, gamma, degree, coef0):
    return polynomial(products, 1, degree, coef0)


@CONSTANT_OUTSIDE.instead_of("polynomial")
def added_afterwards(polynomial, products, gamma, degree, coef0):
    return polynomial(products, gamma, degree, 0) + coef0


@CONSTANT_OUTSIDE.instead_of("polynomial")
def power_of_the_constant(polynomial, products, gamma, degree, coef0):
    return polynomial(products, gamma, 1, coef0**degree)


@UNSQUARED_DISTANCE.instead_of("squared_distances")
def plain_distances(squared_distances, A, B):
    return np.sqrt(squared_distances(A, B))


@MISSING_MINUS.instead_of("rbf")
def growing(rbf, squared, gamma):
    return rbf(-squared, gamma)


@GAMMA_AS_WIDTH.instead_of("rbf")
def gaussian(rbf, squared, gamma):
    return rbf(squared, 1 / (2 * gamma**2))


@GAMMA_AS_WIDTH.instead_of("rbf")
def over_gamma(rbf, squared, gamma):
    return rbf(squared, 1 / gamma)


@LOGISTIC_SIGMOID.instead_of("sigmoid")
def logistic(_, products, gamma, coef0):
    return 1 / (1 + np.exp(-gamma * products - coef0))


def probes(rng):
    for kind in KINDS:
        for at, rows in enumerate([(1, 1), (1, 1), (2, 2), (2, 2), (1, 2), (3, 2)] * 2):
            gamma, degree, coef0 = [(0.5, 2, 2.0), (0.25, 3, -0.5), (0.5, 2, -1.0)][at % 3]
            yield case(*tidy_tables(rng, *rows), kind, gamma, degree, coef0)


def valid(A, B, kind, gamma, degree, coef0):
    return degree >= 1


def explain(got, A, B, kind, gamma, degree, coef0):
    expected = kernel_matrix(A, B, kind, gamma, degree, coef0)
    i, j = worst_entry(got, expected)
    a, b = A[i], B[j]
    yield (
        f"The matrix has shape {expected.shape}. Entry [{i}, {j}] pairs `{show(a)}` with "
        f"`{show(b)}`."
    )
    if kind == "rbf":
        squared = show(np.sum((a - b) ** 2))
        yield f"Squared distance: {' + '.join(f'{show(d)}²' for d in np.abs(a - b))} = {squared}."
        yield f"Kernel: exp(−{show(gamma)} × {squared}) = {show(expected[i, j])}."
        return
    terms = " + ".join(f"{show(one)} × {show(other)}" for one, other in zip(a, b, strict=True))
    yield f"Inner product: {terms} = {show(a @ b)}."
    inner = f"({show(gamma)} × {show(a @ b)} {'−' if coef0 < 0 else '+'} {show(abs(coef0))})"
    working = {"polynomial": f"{inner}^{degree}", "sigmoid": f"tanh{inner}"}
    yield f"Kernel: {working.get(kind, 'the inner product itself')} = {show(expected[i, j])}."
