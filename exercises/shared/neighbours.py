"""Judge a vote or a mean among the k nearest rows, however ties fell."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import ceil, floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Wrong, expect, show

TIE = 1e-9
# Weighted totals this close, as a share, tie: enough for an epsilon added to each distance.
WEIGHT_TIE = 1e-3


def euclidean(X_train: NDArray[Any], query: NDArray[Any]) -> NDArray[np.float64]:
    distance: NDArray[np.float64] = np.linalg.norm(X_train - query, axis=1)
    return distance


def sure_and_tied(distance: NDArray[Any], k: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows that must be among the k nearest, and those that tie for the places left."""
    last = np.partition(distance, k - 1)[k - 1]
    return np.flatnonzero(distance < last - TIE), np.flatnonzero(np.abs(distance - last) <= TIE)


def can_win(label: Any, distance: NDArray[Any], y_train: NDArray[Any], k: int) -> bool:
    """Whether some choice of k nearest rows gives this label as many votes as any other."""
    sure, tied = sure_and_tied(distance, k)
    return _can_lead(label, y_train[sure], np.ones(len(sure)), y_train[tied], k, slack=0)


def can_win_weighted(label: Any, distance: NDArray[Any], y_train: NDArray[Any], k: int) -> bool:
    """Likewise when a row's vote is 1 / distance, so that every exact match ties at infinity."""
    if distance.min() <= TIE:
        return label in y_train[distance <= TIE].tolist()
    sure, tied = sure_and_tied(distance, k)
    votes = distance[tied[0]] / distance[sure]
    return _can_lead(label, y_train[sure], votes, y_train[tied], k, slack=WEIGHT_TIE)


def _can_lead(
    label: Any, sure: NDArray[Any], votes: NDArray[Any], tied: NDArray[Any], k: int, slack: float
) -> bool:
    """`votes` are the sure rows' weights, in units of a tied row's.

    The label takes all the places that it can. Its rivals must fill the rest without passing it.
    """
    totals: defaultdict[Any, float] = defaultdict(float)
    for other, vote in zip(sure.tolist(), votes.tolist(), strict=True):
        totals[other] += vote
    rivals, places = Counter(tied.tolist()), k - len(sure)
    taken = min(places, rivals.pop(label, 0))
    most = (totals[label] + taken) / (1 - slack)
    room = sum(min(count, floor(most - totals[other])) for other, count in rivals.items())
    return most > 0 and most >= max(totals.values()) and room >= places - taken


def vote_checker(wins: Callable[..., bool]) -> Callable[..., None]:
    """A `compare` that accepts, for each query, any label for which `wins` holds."""

    def compare(
        got: Any, expected: Any, X: NDArray[Any], y: NDArray[Any], X_query: NDArray[Any], k: int
    ) -> None:
        for row, label in enumerate(expect.labels(got, len(X_query), "query row")):
            right = expected[row]
            if label != right and not wins(label, euclidean(X, X_query[row]), y, k):
                raise Wrong(
                    f"For query row {row} you predict {show(label)}, "
                    f"but the vote is for {show(right)}."
                )

    return compare


def can_average(
    mean: float, distance: NDArray[Any], targets: NDArray[Any], k: int, tolerance: float
) -> bool:
    """Whether some choice of k nearest rows has this mean. Targets have two decimals at most.

    The choices can be too many to list, but their sums in hundredths are few.
    """
    cents = np.rint(targets * 100).astype(int)
    if not np.allclose(cents, targets * 100, rtol=0, atol=1e-6):
        raise ValueError("targets must have at most two decimal places")
    sure, tied = sure_and_tied(distance, k)
    places, least = k - len(sure), int(cents[tied].min())
    # Bit s of sums[n] is set if some n of the tied rows exceed n × least by s in all.
    sums = [1] + [0] * places
    for excess in (cents[tied] - least).tolist():
        for count in range(places, 0, -1):
            sums[count] |= sums[count - 1] << excess
    needed = mean * 100 * k - int(cents[sure].sum()) - places * least
    leeway = tolerance * 100 * k
    low, high = max(needed - leeway, 0), min(needed + leeway, sums[places].bit_length())
    return low <= high and any(sums[places] >> s & 1 for s in range(ceil(low), floor(high) + 1))
