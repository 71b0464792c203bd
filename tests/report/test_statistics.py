from xml.etree import ElementTree

import pytest

from grader.judge.results import CheckResult, Diagnosis, Outcome, Verdict
from grader.report import statistics
from grader.report.charts import histogram_svg, meter_svg
from grader.report.text import percent, spreadsheet_cell


def record(exercise, verdict, outcome, *mistakes):
    score = int(verdict is Verdict.PASSED)
    checks = (CheckResult("two", "Two classes", score, 1, outcome),)
    diagnoses = tuple(Diagnosis(each, f"About {each}.") for each in mistakes)
    return statistics.Record(exercise, score, 1, verdict, checks, diagnoses)


CLASS = [
    record("gini", Verdict.PASSED, Outcome.PASSED),
    record("gini", Verdict.WRONG, Outcome.WRONG, "rounded", "binary-only"),
    record("gini", Verdict.WRONG, Outcome.HELD, "rounded"),
    record("gini", Verdict.ERROR, Outcome.NOT_RUN),
    record("gini", Verdict.MISSING, Outcome.NOT_RUN),
    record("entropy", Verdict.WRONG, Outcome.WRONG, "binary-only"),
]


def test_scores_fall_in_their_bands_and_only_full_marks_in_the_last():
    scores = statistics.score_distribution([(0, 10), (2.1, 3), (9.99, 10), (10, 10)])
    assert scores.counts == (1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1)
    assert (scores.mean, scores.median) == pytest.approx((0.67475, 0.8495))


def test_misconceptions_are_ranked_by_students_and_kept_apart_by_exercise():
    ranked = statistics.ranked_misconceptions(CLASS)
    assert [(each.exercise, each.id, each.students) for each in ranked] == [
        ("gini", "rounded", 2),
        ("entropy", "binary-only", 1),
        ("gini", "binary-only", 1),
    ]


def test_pass_rates_count_only_code_that_ran():
    gini, _ = statistics.exercise_summaries(iter(CLASS))
    assert (gini.attempted, gini.passed, gini.undiagnosed) == (4, 1, 1)
    assert gini.checks == (statistics.PassRate("two", "Two classes", 2, 3),)


@pytest.mark.parametrize("scores", [[], [(1, 2), (1, 2), (2, 2)]])
def test_charts_are_well_formed_and_need_no_inline_style(scores):
    histogram = histogram_svg(statistics.score_distribution(scores))
    bars = ElementTree.fromstring(histogram).findall("rect[@class='bar']")
    assert [bar.get("height") for bar in bars] == (["130", "65"] if scores else [])
    assert ElementTree.fromstring(meter_svg(0.25))[1].get("width") == "25.0%"
    assert "style" not in histogram + meter_svg(1)


def test_nearly_all_is_not_rounded_to_all():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "\n=1"])
def test_a_formula_becomes_text(text):
    assert spreadsheet_cell(text).startswith("'")


@pytest.mark.parametrize("text", ["00123", "Núñez, José", "a=b", ""])
def test_other_text_is_left_alone(text):
    assert spreadsheet_cell(text) == text
