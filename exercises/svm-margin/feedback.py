import numpy as np

from grader.author import Misconception, case, expect, scatter, show

from ..shared.svm_planes import level, signed_scores
from .checks import on_a_grid, parted_by_rounding, read_support
from .reference import svm_margin

axes = {"X": "rows features", "y": "rows", "w": "features"}

MISSING_BIAS = Misconception(
    "missing-bias", "Your scores leave out `b`, as if the hyperplane passed through the origin."
)
BIAS_SIGN = Misconception(
    "bias-sign", "You subtract `b` from the score. Some books do, but here it is added."
)
UNSIGNED_DISTANCE = Misconception(
    "unsigned-distance",
    "You take each distance's absolute value, so a row on the wrong side looks safe. "
    "The label should decide the sign.",
)
LABELS_IGNORED = Misconception(
    "labels-ignored",
    "You never use the labels, so every row of class −1 seems to be on the wrong side.",
)
SCORE_NOT_DISTANCE = Misconception(
    "score-not-distance",
    "Your margin grows when `w` and `b` are scaled up, though the hyperplane stays where it is. "
    "A score is not yet a distance.",
)
SQUARED_LENGTH = Misconception(
    "squared-length", "You divide by the square of the length of `w`, not by its length."
)
BIAS_IN_LENGTH = Misconception(
    "bias-in-length", "You count `b` in the length of the weights. It only shifts the hyperplane."
)
ONE_SUPPORT_VECTOR = Misconception(
    "one-support-vector", "You list one row, but every row that lies on the margin counts."
)
EXACT_EQUALITY = Misconception(
    "exact-equality",
    "You miss support vectors whose distances differ only by rounding. `==` is too strict here.",
)
ASSUMED_SCALE = Misconception(
    "assumed-scale",
    "Your margin comes from the length of `w` alone. That holds only for a trained SVM, scaled so "
    "that its nearest rows score ±1. Here the rows must be measured.",
)
FULL_WIDTH = Misconception(
    "full-width", "You return twice the margin. It is measured from the hyperplane to one side."
)


@MISSING_BIAS.instead_of("scores")
def through_the_origin(scores, X, w, b):
    return scores(X, w, 0)


@BIAS_SIGN.instead_of("scores")
def minus_b(scores, X, w, b):
    return scores(X, w, -b)


@UNSIGNED_DISTANCE.instead_of("signed")
def absolute(_, score, y):
    return np.abs(score)


@LABELS_IGNORED.instead_of("signed")
def bare_score(_, score, y):
    return score


@SCORE_NOT_DISTANCE.instead_of("length")
def undivided(_, w, b):
    return 1


@SQUARED_LENGTH.instead_of("length")
def squared(length, w, b):
    return length(w, b) ** 2


@BIAS_IN_LENGTH.instead_of("length")
def with_b(length, w, b):
    return length(np.append(w, b), b)


@ONE_SUPPORT_VECTOR.instead_of("closest")
def first_only(closest, distance):
    return closest(distance)[:1]


@EXACT_EQUALITY.instead_of("closest")
def exactly_least(_, distance):
    return np.flatnonzero(distance == distance.min())


@ASSUMED_SCALE.instead_of("svm_margin")
def one_over_length(svm_margin, X, y, w, b):
    return 1 / np.linalg.norm(w), svm_margin(X, y, w, b)[1]


@FULL_WIDTH.instead_of("svm_margin")
def doubled(svm_margin, X, y, w, b):
    margin, support = svm_margin(X, y, w, b)
    return 2 * margin, support


def probes(rng):
    for levels in ([2, 3], [2, 4, 5], [3, 3], [2, 2, 4], [-2, 1], [-3, -1, 2], [3, 3, 3, 5]) * 5:
        yield case(*on_a_grid(rng, levels))
    for _ in range(8):
        yield case(*parted_by_rounding(rng))


def valid(X, y, w, b):
    return w.any() and set(y.tolist()) <= {-1, 1}


def fingerprint(answer, X, y, w, b):
    """A wrong margin tells enough. Which tied rows survive `==` depends on the order of sums."""
    margin, support = expect.values(answer, "margin", "support")
    least, right = svm_margin(X, y, w, b)
    if abs(expect.number(margin) - least) > 1e-4:
        return margin
    listed = set(read_support(support, len(X)))
    return "some left out" if set() < listed < set(right) else [margin, sorted(listed)]


def explain(got, X, y, w, b):
    margin, support = svm_margin(X, y, w, b)
    length, signed = np.linalg.norm(w), signed_scores(X, y, w, b)
    yield f"The scores, w · x + b, are `{show(X @ w + b)}`. Times the labels: `{show(signed)}`."
    yield (
        f"The length of w is √{show(w @ w)} = {show(length)}, so the signed distances are "
        f"`{show(signed / length)}`."
    )
    yield f"The least is the margin, {show(margin)}. It is reached by rows `{show(support)}`."
    if len(w) <= 2:
        lines = [
            level(w, b, 0, "hyperplane", "plain"),
            level(w, b, signed.min(), "one margin away", "faint"),
            level(w, b, -signed.min(), "", "faint"),
        ]
        caption = "The rows and the hyperplane, with the support vectors ringed."
        yield scatter(X, y, caption, lines=lines, ringed=support, to_scale=True)
