"""Read a hyperplane's rows and draw it, for the exercises on support vector machines."""

from typing import Any, Literal

from numpy.typing import NDArray

from grader.author import Line

from .distance_matrices import Matrix


def signed_scores(X: Matrix, y: NDArray[Any], w: Matrix, b: float) -> Matrix:
    """Each row's label times its score, which is positive on the label's own side."""
    scores: Matrix = y * (X @ w + b)
    return scores


def level(
    w: Matrix,
    b: float,
    score: float,
    name: str,
    tone: Literal["right", "wrong", "plain", "faint"],
) -> Line:
    """The points with this score, where there are one or two features."""
    return Line((w[0], w[1] if len(w) > 1 else 0), score - b, name, tone)
