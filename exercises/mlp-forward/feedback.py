import numpy as np

from grader.author import Misconception, case

from ..shared.network_working import (
    FIXED_DEPTH,
    brief,
    forward_steps,
    smaller_networks,
    tidy_networks,
)
from ..shared.networks import Network
from .checks import far_apart
from .reference import mlp_forward, shifted

axes = {"X": "rows"}

MISSING_BIAS = Misconception("missing-bias", "Your sums leave out the biases.")
TRANSPOSED_WEIGHTS = Misconception(
    "transposed-weights",
    "You use each weight matrix the wrong way round. It has a row for each input, and a column "
    "for each unit.",
)
MISSING_RELU = Misconception(
    "missing-relu", "Your hidden layers hand on their negative sums, so the network is linear."
)
BIAS_AFTER_RELU = Misconception(
    "bias-after-relu", "You add the bias after ReLU. It is part of the sum that ReLU is given."
)
RELU_ON_SCORES = Misconception(
    "relu-on-scores", "You apply ReLU to the last layer too, which wipes out its negative scores."
)
SOFTMAX_OVERFLOW = Misconception(
    "softmax-overflow",
    "Your softmax breaks when scores are far from 0: the exponentials overflow, or all become 0. "
    "Each row needs a shift of its own.",
)
SOFTMAX_ACROSS_ROWS = Misconception(
    "softmax-across-rows",
    "Your softmax mixes different rows. Each row's own probabilities must add up to 1: check the "
    "axis that you sum over, and the shape of that sum.",
)
MISSING_SOFTMAX = Misconception(
    "missing-softmax", "You return the last layer's scores, which are not yet probabilities."
)


@MISSING_BIAS.instead_of("sums")
def unbiased(sums, inputs, W, b):
    return sums(inputs, W, 0)


@TRANSPOSED_WEIGHTS.instead_of("sums")
def units_by_inputs(sums, inputs, W, b):
    return sums(inputs, W.T, b)


@MISSING_RELU.instead_of("hidden_layer")
def unbent(hidden_layer, inputs, W, b):
    return hidden_layer(inputs, W, b) - hidden_layer(inputs, -W, -b)


@BIAS_AFTER_RELU.instead_of("hidden_layer")
def late_bias(hidden_layer, inputs, W, b):
    return hidden_layer(inputs, W, 0 * b) + b


@RELU_ON_SCORES.instead_of("last_layer")
def bent(last_layer, inputs, W, b):
    return np.maximum(0, last_layer(inputs, W, b))


@SOFTMAX_OVERFLOW.instead_of("shifted")
def unshifted(_, scores):
    return scores


@SOFTMAX_OVERFLOW.instead_of("shifted")
def one_shift_for_all(_, scores):
    return scores - scores.max()


@SOFTMAX_OVERFLOW.fails_when
def has_large_scores(X, weights, biases):
    return np.abs(Network(X, weights, biases).sums()[-1]).max() > 700


@SOFTMAX_ACROSS_ROWS.instead_of("softmax")
def down_the_columns(softmax, scores):
    return softmax(scores.T).T


@SOFTMAX_ACROSS_ROWS.instead_of("softmax")
def over_everything(softmax, scores):
    return softmax(scores.reshape(1, -1)).reshape(scores.shape)


@SOFTMAX_ACROSS_ROWS.instead_of("totals")
def one_total(totals, powers):
    return totals(powers).sum()


@SOFTMAX_ACROSS_ROWS.instead_of("totals")
def without_keepdims(totals, powers):
    return totals(powers).ravel()


@MISSING_SOFTMAX.instead_of("softmax")
def bare_scores(_, scores):
    return scores


def probes(rng):
    for network in tidy_networks(rng):
        yield case(*network)
    for _ in range(5):
        yield far_apart(rng)


def simplify(X, weights, biases):
    for network in smaller_networks(Network(X, weights, biases)):
        yield case(*network)


def explain(got, X, weights, biases):
    network = Network(X, weights, biases)
    yield from forward_steps(network)
    lowered = shifted(network.sums()[-1])
    yield (
        f"Subtracting each row's largest leaves {brief(lowered)}, with the exponentials "
        f"{brief(np.exp(lowered))}."
    )
    yield f"Each row divided by its own sum gives {brief(mlp_forward(X, weights, biases))}."
