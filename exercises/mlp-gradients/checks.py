import numpy as np

from grader.author import Wrong, case, check, expect

from ..shared.networks import example, on_a_table, on_random_rows


def read_gradients(got, layers):
    """The two lists, with any bias gradient of shape (1, units) made flat."""
    for_weights, for_biases = expect.values(got, "weight_gradients", "bias_gradients")
    for part, name in ((for_weights, "weight_gradients"), (for_biases, "bias_gradients")):
        if not isinstance(part, list) or len(part) != layers:
            raise Wrong(f"`{name}` should be a list with a gradient for each layer, {layers} here.")
    return for_weights, [b[0] if is_one_row(b) else b for b in for_biases]


def is_one_row(value):
    return isinstance(value, list) and len(value) == 1 and isinstance(value[0], list)


def compare(got, expected, X, y, weights, biases):
    mine, right = (read_gradients(each, len(weights)) for each in (got, expected))
    # From the last layer back, so that the message names the place where the error starts.
    for layer in reversed(range(len(weights))):
        for part, name in enumerate(("weight", "bias")):
            what = f"layer {layer}'s {name} gradient"
            expect.close(mine[part][layer], right[part][layer], 1e-4, what=what)


def labelled(rng, network):
    """With as many of the classes as there are rows for, the last class first."""
    X, weights, biases = network
    y = np.resize(np.arange(len(biases[-1]))[::-1], len(X))
    return case(X, rng.permutation(y), weights, biases)


@check(points=1, public=True)
def examples(rng):
    """Public examples"""
    X, weights, biases = example()
    yield case(X, [1], weights, biases)
    yield case([[1.0, 2.0], [-1.0, 1.0]], [1, 0], weights, biases)


@check(points=1)
def no_hidden_layer(rng):
    """No hidden layer

    A single layer with softmax, so nothing is passed back.
    """
    for sizes in ((4, 2, 2), (7, 3, 4)):
        yield labelled(rng, on_random_rows(rng, *sizes))


@check(points=1)
def one_row(rng):
    """One row

    A single row through one hidden layer, so the mean of the loss is also its sum.
    """
    for sizes in ((2, 3, 2), (3, 3, 3)):
        yield labelled(rng, on_random_rows(rng, 1, *sizes))


@check(points=3)
def one_hidden_layer(rng):
    """One hidden layer

    Several rows, whose losses are averaged.
    """
    for sizes in ((3, 3, 3, 3), (8, 2, 5, 2), (6, 4, 3, 4)):
        yield labelled(rng, on_random_rows(rng, *sizes))


@check(points=2)
def deep_networks(rng):
    """Deep networks

    The gradient passes back through several hidden layers of different widths.
    """
    for sizes in ((4, 3, 5, 4, 3), (3, 2, 4, 5, 3, 2)):
        yield labelled(rng, on_random_rows(rng, *sizes))


@check(points=1, tables=["iris", "wine"])
def real_tables(rng, table):
    """Real tables

    Standardised measurements, with their true classes.
    """
    (X, weights, biases), y = on_a_table(rng, table)
    yield case(X, y, weights, biases)


@check(points=1, edge=True)
def absent_classes(rng):
    """Classes with no row

    The last layer says how many classes there are, whichever of them `y` holds.
    """
    for y in ([0, 1, 0], [3, 1, 3]):
        X, weights, biases = on_random_rows(rng, 3, 2, 3, 4)
        yield case(X, y, weights, biases)
