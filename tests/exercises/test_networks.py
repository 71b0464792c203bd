"""The cases and the checker of the exercise on backpropagation."""

import numpy as np
import pytest

from grader.judge.cases import scored_trials
from grader.judge.feedback.aids import aids_for


@pytest.fixture
def example(catalog):
    return scored_trials(catalog.exercise("mlp-gradients"), "")["examples"][0]


def test_no_case_is_near_a_kink_or_an_overflow(catalog):
    exercise = catalog.exercise("mlp-gradients")
    checks = [each for seed in range(20) for each in scored_trials(exercise, str(seed)).values()]
    for trial in [*aids_for(exercise).probes, *(trial for each in checks for trial in each)]:
        H, _, weights, biases = trial.arguments
        for W, b in zip(weights[:-1], biases[:-1], strict=True):
            assert np.abs(H @ W + b).min() >= 0.01
            H = np.maximum(0, H @ W + b)
        assert np.abs(H @ weights[-1] + biases[-1]).max() < 100


def test_a_bias_gradient_may_be_a_row_but_not_a_column(example):
    for_weights, for_biases = example.expected
    columns = [[[entry] for entry in b] for b in for_biases]

    assert example.complaint([for_weights, [[b] for b in for_biases]]) is None
    assert "shape (2,)" in example.complaint([for_weights, columns]).message


def test_the_complaint_names_the_last_wrong_layer(example):
    zeros = [[[0, 0], [0, 0]]] * 2

    assert "layer 1's weight gradient" in example.complaint([zeros, example.expected[1]]).message


def test_a_missing_layer_is_named(example):
    for_weights, for_biases = example.expected

    assert "for each layer, 2 here" in example.complaint([for_weights[:1], for_biases]).message
