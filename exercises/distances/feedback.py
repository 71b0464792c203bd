import numpy as np

from grader.author import Misconception, case, show

from ..shared.distance_matrices import tidy_tables
from ..shared.distance_mistakes import EQUAL_LENGTHS_ONLY, transposing, worst_entry
from .reference import distances

axes = {"A": "rows_a features", "B": "rows_b features", "p": ""}

MISSING_ABSOLUTE = Misconception(
    "missing-absolute",
    "Your differences keep their signs, which only an even power removes. A distance uses each "
    "difference's size.",
)
SUM_BEFORE_POWER = Misconception(
    "sum-before-power",
    "You add over the features before you raise to the power, so the root only undoes the power. "
    "Check your brackets.",
)
MEAN_NOT_SUM = Misconception(
    "mean-not-sum", "You average over the features, where the formula adds them up."
)
MISSING_ROOT = Misconception(
    "missing-root", "You return the sum of the powers. One step of the formula is still to come."
)
ALWAYS_SQUARE_ROOT = Misconception(
    "always-square-root", "You take a square root whatever p is. The root must match the power."
)
DIVIDED_BY_P = Misconception(
    "divided-by-p",
    "You divide by p instead of taking the p-th root. In Python, `**` is applied before `/`.",
)
ALWAYS_EUCLIDEAN = Misconception(
    "always-euclidean", "You return Euclidean distance where p asks for another."
)
TRUNCATED = Misconception(
    "truncated", "Your distances are cut to whole numbers. Is your matrix an array of integers?"
)
TRANSPOSED = transposing("distances")


@MISSING_ABSOLUTE.instead_of("sizes")
def signed(_, differences):
    return differences


@MISSING_ABSOLUTE.instead_of("sizes")
def signed_from_b(_, differences):
    return -differences


@SUM_BEFORE_POWER.instead_of("sum_of_powers")
def power_of_summed_sizes(sum_of_powers, differences, p):
    return sum_of_powers(differences, 1) ** p


@SUM_BEFORE_POWER.instead_of("sum_of_powers")
def power_of_summed_differences(sum_of_powers, differences, p):
    return sum_of_powers(differences.sum(axis=-1, keepdims=True), p)


@MEAN_NOT_SUM.instead_of("sum_of_powers")
def mean_of_powers(sum_of_powers, differences, p):
    return sum_of_powers(differences, p) / differences.shape[-1]


@MISSING_ROOT.instead_of("root")
def no_root(_, total, p):
    return total


@ALWAYS_SQUARE_ROOT.instead_of("root")
def square_root(root, total, p):
    return root(total, 2)


@DIVIDED_BY_P.instead_of("root")
def over_p(_, total, p):
    return total / p


@ALWAYS_EUCLIDEAN.instead_of("distances")
def ignoring_p(distances, A, B, p):
    return distances(A, B, 2)


@ALWAYS_EUCLIDEAN.instead_of("distances")
def euclidean_unless_manhattan(distances, A, B, p):
    return distances(A, B, 1 if p == 1 else 2)


@TRUNCATED.instead_of("root")
def floored(root, total, p):
    return np.trunc(root(total, p))


def probes(rng):
    for p in (1, 2, 3, 4, 1.5):
        for rows in ((1, 1), (1, 1), (2, 2), (2, 2), (3, 3), (1, 2), (3, 2)):
            yield case(*tidy_tables(rng, *rows), p)


def valid(A, B, p):
    return p >= 1


def explain(got, A, B, p):
    expected = distances(A, B, p)
    i, j = worst_entry(got, expected)
    sizes = np.abs(A[i] - B[j])
    total = np.sum(sizes**p)
    yield (
        f"The matrix has shape {expected.shape}. Entry [{i}, {j}] compares `{show(A[i])}` with "
        f"`{show(B[j])}`, whose differences have the sizes `{show(sizes)}`."
    )
    yield f"Sum of powers: {' + '.join(f'{show(size)}^{p}' for size in sizes)} = {show(total)}."
    yield f"Distance: {show(total)}^(1/{p}) = {show(expected[i, j])}."
