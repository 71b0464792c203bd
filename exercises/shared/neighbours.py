"""Judge a vote among the k nearest rows, however ties fell."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

TIE = 1e-9


def euclidean(X_train: NDArray[Any], query: NDArray[Any]) -> NDArray[np.float64]:
    distance: NDArray[np.float64] = np.linalg.norm(X_train - query, axis=1)
    return distance


def sure_and_tied(distance: NDArray[Any], k: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows that must be among the k nearest, and those that tie for the places left."""
    last = np.partition(distance, k - 1)[k - 1]
    return np.flatnonzero(distance < last - TIE), np.flatnonzero(np.abs(distance - last) <= TIE)


def can_win(label: Any, distance: NDArray[Any], y_train: NDArray[Any], k: int) -> bool:
    """Whether some choice of k nearest rows gives this label as many votes as any other."""
    sure, tied = (Counter(y_train[rows].tolist()) for rows in sure_and_tied(distance, k))
    places = k - sure.total()
    taken = min(places, tied[label])
    votes = sure[label] + taken
    room = sum(min(count, votes - sure[other]) for other, count in tied.items() if other != label)
    return votes > 0 and votes >= max(sure.values(), default=0) and room >= places - taken
