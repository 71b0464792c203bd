"""Make small networks: ReLU in the hidden layers, and softmax at the end."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.author import Table

from .distance_matrices import Matrix
from .labels import Rng

# No hidden unit's sum comes nearer than this to ReLU's kink, where it has no slope.
CLEARANCE = 0.01


class Network(NamedTuple):
    """A network with the rows to put through it."""

    X: Matrix
    weights: list[Matrix]
    biases: list[Matrix]

    def sums(self) -> list[Matrix]:
        """Each layer's sums, before ReLU or softmax."""
        sums = [self.X @ self.weights[0] + self.biases[0]]
        for W, b in zip(self.weights[1:], self.biases[1:], strict=True):
            sums.append(sums[-1].clip(0) @ W + b)
        return sums

    def clear_of_kinks(self) -> bool:
        return all(np.abs(z).min() >= CLEARANCE for z in self.sums()[:-1])

    def is_lively(self) -> bool:
        """Whether ReLU passes some sums and stops others in each layer, so that mistakes show."""
        return self.clear_of_kinks() and all(z.min() < 0 < z.max() for z in self.sums()[:-1])


def example() -> Network:
    """The one that the prompts work through."""
    weights = [np.array([[1.0, -1.0], [0.5, 0.0]]), np.array([[1.0, 0.5], [2.0, -1.0]])]
    return Network(np.array([[1.0, 2.0]]), weights, [np.array([0.0, 0.5]), np.zeros(2)])


def random_network(rng: Rng, X: Matrix, widths: Sequence[int]) -> Network:
    """`widths` are the layers' numbers of units, the last being the number of classes."""
    shapes = list(pairwise([X.shape[1], *widths]))
    while True:
        weights = [rng.normal(0, 1.2 / shape[0] ** 0.5, shape).round(2) for shape in shapes]
        network = Network(X, weights, [rng.normal(0, 0.6, width).round(2) for width in widths])
        if network.is_lively():
            return network


def on_random_rows(rng: Rng, rows: int, features: int, *widths: int) -> Network:
    return random_network(rng, rng.normal(0, 1, (rows, features)).round(2), widths)


def on_a_table(rng: Rng, table: Table) -> tuple[Network, NDArray[np.intp]]:
    """A network for some standardised rows, and their classes numbered from 0."""
    classes, y = np.unique(table.y, return_inverse=True)
    rows = rng.permutation(len(y))[:10]
    X = (table.X[rows] - table.X.mean(axis=0)) / table.X.std(axis=0)
    return random_network(rng, X, [5, len(classes)]), y[rows]
