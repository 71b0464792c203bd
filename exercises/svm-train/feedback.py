import numpy as np

from grader.author import Misconception, case, scatter, show

from ..shared.svm_planes import level, signed_scores
from .checks import ALLOWANCE, hinge_losses, objective, read_plane
from .reference import solve

axes = {"X": "rows features", "y": "rows"}

MISSING_BIAS = Misconception(
    "missing-bias", "Your hyperplane always passes through the origin: `b` is never learned."
)
PENALISED_BIAS = Misconception(
    "penalised-bias",
    "You shrink `b` along with the weights, as happens when it is the weight of a column of ones. "
    "It is no part of the first term.",
)
MISSING_REGULARISER = Misconception(
    "missing-regulariser",
    "You lower the hinge losses whatever it costs in the length of `w`, so your margin is too "
    "narrow. The objective's first term has a slope too.",
)
MEAN_LOSS = Misconception(
    "mean-loss",
    "You weigh the first term against the mean of the hinge losses, not their sum. If you step "
    "row by row, note that the first term must count once a round, not once a row.",
)
C_MISPLACED = Misconception(
    "c-misplaced", "`C` is on the wrong term, or missing. It multiplies the hinge losses."
)
WRONG_DIRECTION = Misconception(
    "wrong-direction",
    "Your `w` points towards class −1, so the rows push it the wrong way. Check the signs in your "
    "slopes, and that you step against them.",
)
BIAS_SIGN = Misconception(
    "bias-sign", "Your `b` has the wrong sign. Some books subtract it, but here it is added."
)
NO_MARGIN = Misconception(
    "no-margin",
    "Your `w` stays close to 0. That happens when only misclassified rows are active, as in the "
    "perceptron, or when the steps are far too small.",
)


@MISSING_BIAS.instead_of("solve")
def through_the_origin(solve, X, y, C):
    # With each row's mirror image added, the best hyperplane needs no b.
    return solve(np.vstack([X, -X]), np.concatenate([y, -y]), C / 2)[0], 0.0


@PENALISED_BIAS.instead_of("solve")
def as_one_more_weight(solve, X, y, C):
    plane, _ = through_the_origin(solve, np.column_stack([X, np.ones(len(X))]), y, C)
    return plane[:-1], plane[-1]


@MISSING_REGULARISER.instead_of("solve")
def rows_above_all(solve, X, y, C):
    return solve(X, y, 10 * C)


@MEAN_LOSS.instead_of("solve")
def averaged(solve, X, y, C):
    return solve(X, y, C / len(y))


@C_MISPLACED.instead_of("svm_train")
def on_the_first_term(svm_train, X, y, C):
    return svm_train(X, y, 1 / C)


@C_MISPLACED.instead_of("svm_train")
def ignored(svm_train, X, y, C):
    return svm_train(X, y, 1.0)


@WRONG_DIRECTION.instead_of("svm_train")
def facing_away(svm_train, X, y, C):
    return svm_train(X, -y, C)


@BIAS_SIGN.instead_of("svm_train")
def subtracted(svm_train, X, y, C):
    w, b = svm_train(X, y, C)
    return w, -b


@NO_MARGIN.instead_of("svm_train")
def collapsed(_, X, y, C):
    return np.zeros(X.shape[1]), 0.0


def probes(rng):
    """Off centre, and so close together that the two terms of the objective compete."""
    for C, unit in [(0.25, 0.5), (2.0, 0.2), (0.5, 0.5)]:
        for each in (1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 2, 2):
            y = np.repeat([-1, 1], each)
            steps = rng.integers(0, 2, (2 * each, 2)) + np.outer(y > 0, [2, 1]) + rng.integers(1, 3)
            yield case((steps * unit).round(1) * rng.choice([-1, 1], 2), y, C)


def valid(X, y, C):
    return set(y.tolist()) == {-1, 1} and np.abs(X).max() <= 5


def fingerprint(answer, X, y, C):
    """Descent ends only near what it aims at, or nowhere, so most answers are told by kind."""
    (w, b), (best_w, best_b) = read_plane(answer, X), solve(X, y, C)
    mean_w, _ = averaged(solve, X, y, C)
    length = np.linalg.norm(best_w) + 1e-9
    with np.errstate(all="ignore"):
        if np.linalg.norm(w - mean_w) < 0.1 * np.linalg.norm(mean_w):
            return "best for the mean loss"
        if np.linalg.norm(w) < 0.2 * length:
            return "close to 0"
        if w @ best_w < 0:
            return "facing away"
        if objective(X, y, C, w, -b) <= objective(X, y, C, best_w, best_b) * (1 + ALLOWANCE):
            return "right but for the sign of b"
        if hinge_losses(X, y, w, b).sum() < hinge_losses(X, y, best_w, best_b).sum():
            return "too narrow a margin"
        return (w / length).tolist()


def explain(got, X, y, C):
    def working(whose, w, b):
        losses = hinge_losses(X, y, w, b)
        return (
            f"{whose}, w = `{show(w.round(3) + 0)}` and b = {b:.3g}, the labels times the scores "
            f"are `{show(signed_scores(X, y, w, b).round(3) + 0)}`, and the hinge losses "
            f"`{show(losses.round(3))}`. So J = {w @ w / 2:.4g} + {show(C)} × "
            f"{losses.sum():.4g} = {objective(X, y, C, w, b):.4g}."
        )

    best = solve(X, y, C)
    yield working("At the optimum", *best)
    yours = read_plane(got, X)
    yield working("With your answer", *yours)
    yield f"Full marks need J to be at most {objective(X, y, C, *best) * (1 + ALLOWANCE):.4g}."
    if X.shape[1] <= 2:
        lines = [
            level(*best, 0, "best hyperplane", "right"),
            level(*best, 1, "its margin", "faint"),
            level(*best, -1, "", "faint"),
            level(*yours, 0, "yours", "wrong"),
        ]
        caption = "The rows, with the best hyperplane and yours."
        yield scatter(X, y, caption, lines=lines, to_scale=True)
