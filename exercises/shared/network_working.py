"""Feedback on a network: probes, shrinking, and the steps of its forward pass."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from grader.author import Misconception, show

from .distance_matrices import Matrix
from .labels import Rng
from .networks import Network

FIXED_DEPTH = Misconception(
    "fixed-depth", "Your function handles exactly two layers. There may be one, or many."
)


@FIXED_DEPTH.fails_when
def _has_another_depth(*arguments: Any) -> bool:
    *_, biases = arguments
    return len(biases) != 2


def tidy_networks(rng: Rng) -> Iterator[Network]:
    """For probes. Square ones let a wrong transpose or axis give numbers, not only a crash."""
    usual = [(1, 2, 2, 2), (2, 2, 2, 2), (2, 1, 2, 2), (3, 2, 2, 3), (2, 2, 3, 2)]
    for rows, *sizes in [*usual * 6, *[(2, 2, 2), (1, 1, 2), (2, 2, 2, 2, 2)] * 3]:
        while True:
            network = Network(
                rng.choice([-2.0, -1.0, 1.0, 2.0], (rows, sizes[0])),
                [rng.choice([-1, -0.5, 0.5, 1], shape) for shape in pairwise(sizes)],
                [rng.choice([-1.0, 0.0, 0.5, 1.0], width) for width in sizes[1:]],
            )
            if network.is_lively():
                break
        yield network


def smaller_networks(network: Network) -> Iterator[Network]:
    """With one feature or hidden unit fewer, no biases, or rounder numbers."""
    X, weights, biases = network
    for layer, W in enumerate(weights):
        for unit in range(len(W)) if len(W) > 1 else ():
            fewer = Network(X if layer else np.delete(X, unit, 1), list(weights), list(biases))
            fewer.weights[layer] = np.delete(W, unit, 0)
            if layer:
                fewer.weights[layer - 1] = np.delete(weights[layer - 1], unit, 1)
                fewer.biases[layer - 1] = np.delete(biases[layer - 1], unit)
            yield fewer
    yield Network(X, weights, [np.zeros_like(b) for b in biases])
    for places in (0, 1):
        yield Network(X, *([each.round(places) + 0 for each in part] for part in (weights, biases)))


def brief(values: Matrix) -> str:
    return f"`{show(values.round(4))}`"


def forward_steps(network: Network) -> Iterator[str]:
    """The working as far as the scores."""
    *hidden, scores = network.sums()
    for layer, z in enumerate(hidden):
        yield f"Layer {layer} has the sums {brief(z)}, which ReLU turns into {brief(z.clip(0))}."
    yield f"Layer {len(hidden)}, the last, gives the scores {brief(scores)}."
