"""The exercises that score and choose splits: the school-day figures, ties, and speed."""

import numpy as np
import pytest

from grader.judge.cases import scored_trials
from grader.judge.results import Outcome, Verdict
from tests.benchmarks.fast_split import COUNTERS, COUNTING, quadratic
from tests.exercises.complaints import complaint
from tests.judging import SEED, graded, judged


@pytest.fixture(scope="module")
def days(catalog):
    return catalog.exercise("best-category").table("school-day")


def test_the_school_days_impurities(catalog, days):
    measures = ("gini", "entropy", "misclassification-error")
    found = [catalog.exercise(each).reference(days.y) for each in measures]
    assert found == pytest.approx([0.3457, 0.7642, 0.2222], abs=5e-5)


@pytest.mark.parametrize(
    ("name", "weighted_gini", "gain"),
    [("teacher", 0.3333, 0.0248), ("parents' mood", 0.2222, 0.3198), ("homework", 0.3444, 0.0026)],
)
def test_the_school_days_columns(catalog, days, name, weighted_gini, gain):
    column, gini = days.X[:, days.columns.index(name)], catalog.exercise("gini").reference
    cost = sum(np.mean(column == value) * gini(days.y[column == value]) for value in set(column))
    found = catalog.exercise("information-gain").reference(days.y, column)
    assert (cost, found) == pytest.approx((weighted_gini, gain), abs=5e-5)


def test_mood_decides_the_school_day(catalog, days):
    best = catalog.exercise("best-category").reference(days.X, days.y)
    assert days.columns[best] == "parents' mood"
    assert set(days.y[days.X[:, best] == "good"]) == {"good"}
    statistic = catalog.exercise("chi-square").reference(days.y, days.X[:, best])
    assert statistic == pytest.approx(3.2143, abs=5e-5)


@pytest.mark.parametrize(
    ("got", "accepted"),
    [(1, True), (2, True), (2.0, True), (0, False), (-1, False), (3, False), (None, False)],
)
def test_any_tied_category_is_right(catalog, got, accepted):
    X = [["a", "p", "y"], ["b", "p", "y"], ["a", "q", "x"], ["b", "q", "x"]]
    assert (complaint(catalog, "best-category", got, X, [0, 0, 1, 1]) is None) == accepted


def test_a_worse_category_is_told_both_gains(catalog, days):
    message = complaint(catalog, "best-category", 0, days.X, days.y)
    assert message == "Column 0 gains 0.0247576 bits, but column 1 gains 0.31976."


def test_fast_split_agrees_with_best_split(catalog):
    fast, plain = catalog.exercise("fast-split"), catalog.exercise("best-split")
    for trials in scored_trials(plain, SEED).values():
        for trial in trials:
            assert trial.complaint(trial.answer_of(fast.reference)) is None


def test_a_sweep_in_plain_python_earns_full_marks(sandbox, catalog):
    assert graded(sandbox, catalog.exercise("fast-split"), COUNTERS).score == 10


@pytest.mark.parametrize("name", COUNTING)
def test_the_benchmarks_quadratic_solutions_are_right(catalog, name):
    namespace = {}
    exec(quadratic(name), namespace)
    for trial in scored_trials(catalog.exercise("best-split"), SEED)["several-features"]:
        assert trial.complaint(trial.answer_of(namespace["fast_split"])) is None


def test_a_quadratic_answer_earns_the_small_tables_and_is_told_why(sandbox, catalog):
    source = quadratic("mask and bincount")
    grading, feedback = judged(sandbox, catalog.exercise("fast-split"), source)

    lost = {each.name: each.outcome for each in grading.checks if not each.points}
    assert lost == {"large-tables": Outcome.TIMEOUT}
    assert (grading.score, grading.verdict) == (5, Verdict.TIMEOUT)
    assert (feedback.diagnoses, feedback.counterexample) == ((), None)
    assert "your code is too slow" in feedback.notes[0]


def test_skipping_thresholds_is_no_way_to_be_fast(sandbox, catalog):
    every = "np.unique(column)[:-1][::1]"
    source = quadratic("matrix product").replace(every, f"{every}[:: 1 + len(y) // 700]")
    grading = graded(sandbox, catalog.exercise("fast-split"), source)
    assert (grading.score, grading.verdict) == (5, Verdict.WRONG)
