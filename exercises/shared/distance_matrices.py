"""For exercises that return one number for each row of `A` paired with each row of `B`."""

import numpy as np
from numpy.typing import NDArray

from .labels import Rng

Matrix = NDArray[np.float64]


def two_tables(rng: Rng, rows_a: int, rows_b: int, features: int) -> tuple[Matrix, Matrix]:
    A, B = np.split(rng.normal(0, 1.5, (rows_a + rows_b, features)).round(2), [rows_a])
    return A, B


def tidy_tables(rng: Rng, rows_a: int, rows_b: int) -> tuple[Matrix, Matrix]:
    """Two features of small whole numbers, for probes."""
    A, B = np.split(rng.integers(-2, 4, (rows_a + rows_b, 2)).astype(float), [rows_a])
    return A, B
