import numpy as np

from grader.author import Misconception, case, show

axes = {"values": "rows"}  # a failing case may be shrunk by dropping rows

FROM_THE_MEDIAN = Misconception("from-the-median", "You measure from the median, not the mean.")
NOT_AVERAGED = Misconception("not-averaged", "You return the total distance, not the average.")


@FROM_THE_MEDIAN.instead_of("centre")
def median(right, values):
    return np.median(values)


@NOT_AVERAGED.instead_of("mean_deviation")
def total(right, values):
    return right(values) * len(values)


def probes(rng):
    for size in [2, 3, 4, 5] * 5:
        yield case(rng.integers(0, 10, size).astype(float))


def explain(got, values):
    distances = np.abs(values - values.mean())
    yield f"The mean is {show(values.mean())}, and the distances from it are `{show(distances)}`."
    yield f"Their average is {show(distances.mean())}."
