"""Cluster wrong answers by how they behave on an exercise's probes.

Importing scikit-learn is slow and its memory is never given back, so a server runs this module as
a short-lived program: lists of behaviours on standard input, lists of labels on standard output.
"""

import json
import os
import sys
from collections.abc import Sequence

import numpy as np

# No two members of a cluster are further apart than this.
MAX_DISTANCE = 0.3


def distances(behaviours: Sequence[Sequence[str]]) -> np.ndarray:
    """Averaged over the probes that both ran and either fails.

    A probe counts 0 if both give the same wrong answer, a half if they give different ones, and 1
    if only one is wrong.
    """
    apart, compared = np.zeros((2, len(behaviours), len(behaviours)), dtype=np.int32)
    for tokens in np.array(behaviours).T:
        answer = np.unique(tokens, return_inverse=True)[1]
        wrong, ran = tokens != "", tokens != "?"
        telling = (ran[:, None] & ran) & (wrong[:, None] | wrong)
        apart += telling & (answer[:, None] != answer)
        apart += telling & (wrong[:, None] != wrong)
        compared += telling
    return np.where(compared, apart / np.maximum(2 * compared, 1), 1 - np.eye(len(behaviours)))


def cluster(behaviours: Sequence[Sequence[str]]) -> list[int]:
    """A label for each of two or more behaviours on the same probes."""
    from sklearn.cluster import AgglomerativeClustering

    model = AgglomerativeClustering(
        n_clusters=None, metric="precomputed", linkage="complete", distance_threshold=MAX_DISTANCE
    )
    return [int(label) for label in model.fit_predict(distances(behaviours))]


if __name__ == "__main__":
    os.nice(10)  # grading comes first
    json.dump([cluster(each) for each in json.load(sys.stdin)], sys.stdout)
