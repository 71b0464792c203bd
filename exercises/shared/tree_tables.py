"""Synthetic tables on which a tree has something to find."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rng = np.random.Generator


def waves(rng: Rng, rows: int, features: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Targets that rise and fall with every feature, so that one split is never enough."""
    X = rng.normal(0, 3, (rows, features))
    y = 10 * np.sin(X / 2 + rng.uniform(0, 6, features)).sum(axis=1) + rng.normal(0, 5, rows)
    return np.round(X + rng.integers(-20, 20), 1), np.round(y, 1)


def bands(rng: Rng, rows: int, features: int, classes: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Equal classes, numbered from 0, that overlap."""
    X, y = waves(rng, rows, features)
    return X, np.argsort(np.argsort(y)) * classes // rows


def in_a_row(rng: Rng, y: Sequence[Any] | NDArray[Any], features: int = 1) -> NDArray[Any]:
    """Tidy rows for a probe: the first column counts 1, 2, 3 and the others are shuffles of it."""
    counting = np.arange(1.0, len(y) + 1)
    shuffles = [rng.permutation(counting) for _ in range(1, features)]
    return np.column_stack([counting, *shuffles])


def conflicting(X: NDArray[Any], y: NDArray[Any]) -> bool:
    """Whether two equal rows have different labels, so that no tree can fit them both."""
    rows = list(map(tuple, X.tolist()))
    return len(set(zip(rows, y.tolist(), strict=True))) > len(set(rows))
