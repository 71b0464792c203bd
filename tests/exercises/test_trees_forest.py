"""A forest is judged by its properties: no shortcut passes, and luck fails no honest one."""

import math

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.ensemble import RandomForestClassifier

from grader.author import Wrong
from grader.sandbox.child.plain import encode
from grader.sandbox.replies import decode_value
from tests.judging import graded

# Each replaces a step of the reference, and declares draws that are lawful one by one.
SHORTCUTS = {
    "one tree, copied": """
def plant(X, y, max_depth, rng, plant=plant):
    return plant(X, y, max_depth, np.random.default_rng(0))
""",
    "two samples in turn": """
def bootstrap(rng, rows):
    return np.random.default_rng(rng.integers(2)).integers(rows, size=rows)
""",
    "the last row left out": """
def bootstrap(rng, rows):
    return rng.integers(max(rows - 1, 1), size=rows)
""",
    "one row repeated, and the rest once each": """
def bootstrap(rng, rows):
    return np.append(rng.permutation(rows)[1:], rng.integers(rows))
""",
    "bagging, with candidates made up to include the best": """
def best_split(X, y, candidates, search=best_split):
    split = search(X, y, range(X.shape[1]))
    if split and split[0] not in candidates:
        candidates[0] = split[0]
    return split
""",
    "one candidate searched": """
def best_split(X, y, candidates, search=best_split):
    return search(X, y, candidates[:1])
""",
    "candidates from the first columns": """
def draw_candidates(rng, features):
    return rng.permutation(math.isqrt(features) + (features > 1))[: math.isqrt(features)].tolist()
""",
    "leaves for trees": """
def best_split(X, y, candidates):
    return None
""",
}


@pytest.fixture(scope="module")
def forest(catalog):
    return catalog.exercise("random-forest")


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_a_shortcut_gives_a_wrong_answer_whatever_the_seed(sandbox, forest, shortcut):
    source = forest.solutions["reference.py"] + SHORTCUTS[shortcut]
    for seed in "abc":
        assert graded(sandbox, forest, source, seed).verdict == "wrong"


@pytest.mark.parametrize("sample", ["samples/loops.py", "samples/weights.py"])
def test_right_forests_pass_on_far_less_evidence_than_is_asked(forest, sample, monkeypatch):
    monkeypatch.setattr(forest.module("randomness.py"), "EVIDENCE", 12)
    checks, grow = forest.module("checks.py"), forest.function_in(sample)
    for seed in range(5):
        X, y = checks.two_clouds(np.random.default_rng(seed), 160)
        predictions, _ = got = grow(X[:60], y[:60], X[60:], 15, 3, seed)
        assert np.mean(predictions == y[60:]) > 0.8
        assert checks.compare(plain(got), None, X[:60], y[:60], X[60:], 15, 3, seed) is None


def test_the_accuracy_asked_is_far_below_scikit_learns(forest):
    least = forest.module("lawful.py").LEAST_ACCURACY
    for seed in range(5):
        X, y = forest.module("checks.py").two_clouds(np.random.default_rng(seed), 160)
        model = RandomForestClassifier(15, max_depth=2, random_state=seed).fit(X[:60], y[:60])
        assert model.score(X[60:], y[60:]) > least + 0.15


def test_a_lawful_forest_that_mislabels_the_held_out_rows_is_refused(forest):
    checks = forest.module("checks.py")
    X, y = checks.two_clouds(np.random.default_rng(0), 60)
    misleading = np.tile([-99.0, *[2.0] * 8], (60, 1))
    arguments = X, y, misleading, 15, 2, 0
    with pytest.raises(Wrong, match="labels 0% of new rows"):
        checks.compare(plain(forest.reference(*arguments)), None, *arguments)


@pytest.mark.parametrize(("trials", "chance"), [(7, 0.002), (30, 1 / 3), (900, 0.63)])
def test_the_counts_refused_are_as_unlikely_as_claimed(forest, trials, chance):
    beyond_chance = forest.module("randomness.py").beyond_chance
    refused = [k for k in range(trials + 1) if beyond_chance(k, trials, trials * chance)]
    assert 0 < binom.pmf(refused, trials, chance).sum() < 2 * math.exp(-25)


def plain(value):
    return decode_value(encode(value))
