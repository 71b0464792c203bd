import numpy as np

from grader.author import Misconception, case

from ..shared.network_working import (
    FIXED_DEPTH,
    brief,
    forward_steps,
    smaller_networks,
    tidy_networks,
)
from ..shared.networks import Network, on_random_rows
from . import reference
from .checks import labelled, read_gradients

axes = {"X": "rows", "y": "rows"}

SUM_NOT_MEAN = Misconception(
    "sum-not-mean", "Your gradients are those of the total loss. The loss here is the rows' mean."
)
REVERSED_SIGN = Misconception(
    "reversed-sign",
    "Your signs are all reversed. A gradient points the way in which the loss rises.",
)
BIAS_AVERAGED_TWICE = Misconception(
    "bias-averaged-twice", "Your bias gradients are divided by the number of rows twice."
)
UNTRANSPOSED_WEIGHTS = Misconception(
    "untransposed-weights",
    "You pass the gradient back through the weights in the forward direction. Going back, it "
    "travels from a layer's units to its inputs.",
)
MISSING_RELU_SLOPE = Misconception(
    "missing-relu-slope",
    "You pass the gradient back through units that ReLU had switched off. If you test ReLU's "
    "output, note that it is never negative.",
)
OUTPUT_AS_SLOPE = Misconception(
    "output-as-slope", "You multiply the gradient by ReLU's output, not by its slope."
)
RELU_ON_GRADIENT = Misconception(
    "relu-on-gradient",
    "You stop the gradient where it is itself negative. What counts is the sign of the unit's sum "
    "in the forward pass.",
)
REVERSED_LAYERS = Misconception(
    "reversed-layers", "Your lists run from the last layer to the first. Turn them round."
)
ABSENT_CLASSES = Misconception(
    "absent-classes",
    "You take the number of classes from `y`, but a class may have no row. The last layer has a "
    "unit for every class.",
)


@SUM_NOT_MEAN.instead_of("last_gradient")
def undivided(last_gradient, P, y):
    return last_gradient(P, y) * len(y)


@REVERSED_SIGN.instead_of("last_gradient")
def downhill(last_gradient, P, y):
    return -last_gradient(P, y)


@BIAS_AVERAGED_TWICE.instead_of("bias_gradient")
def mean_of_rows(_, D):
    return D.mean(axis=0)


@UNTRANSPOSED_WEIGHTS.instead_of("through_weights")
def forwards(through_weights, D, W):
    return through_weights(D, W.T)


@MISSING_RELU_SLOPE.instead_of("through_relu")
def unstopped(_, D, H):
    return D


@OUTPUT_AS_SLOPE.instead_of("through_relu")
def times_output(_, D, H):
    return D * H


@RELU_ON_GRADIENT.instead_of("through_relu")
def own_sign(through_relu, D, H):
    return through_relu(D, D)


@REVERSED_LAYERS.instead_of("mlp_gradients")
def last_first(mlp_gradients, *arguments):
    return [part[::-1] for part in mlp_gradients(*arguments)]


@ABSENT_CLASSES.fails_when
def lacks_a_class(X, y, weights, biases):
    classes = len(biases[-1])
    return y.max() < classes - 1 or (None if len(set(y.tolist())) < classes else False)


def probes(rng):
    for network in tidy_networks(rng):
        yield labelled(rng, network)
    for _ in range(4):
        X, weights, biases = on_random_rows(rng, 2, 1, 2, 3)
        yield case(X, [0, 1], weights, biases)


def valid(X, y, weights, biases):
    return Network(X, weights, biases).clear_of_kinks()


def simplify(X, y, weights, biases):
    for network in smaller_networks(Network(X, weights, biases)):
        yield case(network.X, y, network.weights, network.biases)


def fingerprint(answer, X, y, weights, biases):
    return list(read_gradients(answer, len(weights)))


def explain(got, X, y, weights, biases):
    yield from forward_steps(Network(X, weights, biases))
    inputs, P = reference.forward(X, weights, biases)
    D = reference.last_gradient(P, y)
    yield f"Softmax gives P = {brief(P)}, so D = (P − Y) / {len(y)} = {brief(D)}."
    for layer, H in reversed(list(enumerate(inputs))):
        yield (
            f"Layer {layer} has the input H = {brief(H)}. Its weight gradient is HᵀD = "
            f"{brief(H.T @ D)}, and its bias gradient {brief(D.sum(axis=0))}."
        )
        if layer:
            passed = reference.through_weights(D, weights[layer])
            D = reference.through_relu(passed, H)
            yield f"Going back, DWᵀ = {brief(passed)}, of which ReLU lets through D = {brief(D)}."
