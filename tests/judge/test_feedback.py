"""Explanations. Diagnosis itself is tested on the solutions in tests/exercises/wrong."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from grader.judge.cases import scored_trials
from grader.judge.feedback.aids import aids_for
from grader.judge.results import Feedback
from tests.judging import SEED, WRONG_SOLUTIONS, fails_when_pasted, judged, named

CORE = ["gini", "entropy", "best-split", "knn-vote"]
GINI = "1 - sum((list(labels).count(c) / len(labels)) ** 2 for c in set(labels))"


def wrong_solution(exercise_id, name):
    (file,) = [f for f in WRONG_SOLUTIONS if (f.parent.name, f.stem) == (exercise_id, name)]
    return file.read_text()


@pytest.fixture
def feedback_on(sandbox, catalog):
    return lambda exercise_id, source: judged(sandbox, catalog.exercise(exercise_id), source)[1]


def test_a_diagnosis_gives_the_hint_an_example_and_the_working(feedback_on):
    feedback = feedback_on("entropy", wrong_solution("entropy", "nats"))
    assert [each.message for each in feedback.diagnoses] == [
        "Your entropy is in nats: use log base 2. "
        "For `[0, 1]` you return `0.693147`; the answer is `1`."
    ]
    assert feedback.counterexample.call == "entropy(np.array([0, 1]))"
    assert feedback.counterexample.steps[1] == "Proportions: 1/2, 1/2."


@pytest.mark.parametrize("exercise_id", CORE)
def test_right_solutions_get_no_feedback(catalog, feedback_on, exercise_id):
    for source in catalog.exercise(exercise_id).solutions.values():
        assert feedback_on(exercise_id, source) == Feedback()


@pytest.mark.parametrize("exercise_id", CORE)
def test_nine_counterexamples_in_ten_have_at_most_six_rows(feedback_on, exercise_id):
    files = [file for file in WRONG_SOLUTIONS if file.parent.name == exercise_id]
    calls = [feedback_on(exercise_id, file.read_text()).counterexample.call for file in files]
    rows = [len(eval(re.sub(r"^\w+\((.*)\)$", r"[\1]", call), {"np": np})[0]) for call in calls]
    assert len(rows) >= 15
    assert sum(count <= 6 for count in rows) >= 0.9 * len(rows)


@pytest.mark.parametrize(
    ("exercise_id", "name", "words"),
    [
        ("entropy", "prints", "printed its result"),
        ("best-split", "three_values", "Return 2 values, `(feature, threshold)`"),
        ("knn-vote", "first_query_only", "one label for each query row"),
        ("gini", "truth_of_array", "`len(values) == 0`"),
    ],
)
def test_near_misses_are_put_plainly(feedback_on, exercise_id, name, words):
    assert (
        words in feedback_on(exercise_id, wrong_solution(exercise_id, name)).counterexample.message
    )


def test_a_crash_inside_numpy_shows_the_students_lines_alone(feedback_on):
    source = "import numpy as np\ndef a(x):\n    return np.stack([])\ndef gini(x):\n    return a(x)"
    trace = feedback_on("gini", source).counterexample.trace
    assert [frame.code for frame in trace] == ["return a(x)", "return np.stack([])"]


@pytest.mark.parametrize(
    ("exercise_id", "name", "words"),
    [("best-split", "plain_sum", "yours: feature 0"), ("knn-vote", "city_blocks", "class 1")],
)
def test_figures(feedback_on, exercise_id, name, words):
    figure = feedback_on(exercise_id, wrong_solution(exercise_id, name)).counterexample.figure
    assert words in "".join(ElementTree.fromstring(figure.svg).itertext())
    assert words in figure.text


def test_a_loop_gets_the_smallest_input_that_it_hangs_on(feedback_on):
    source = f"def gini(labels):\n    while len(labels) == 0: pass\n    return {GINI}"
    counterexample = feedback_on("gini", source).counterexample
    assert counterexample.call == "gini(np.array([], dtype=int))"
    assert "did not finish" in counterexample.message


def test_state_kept_between_calls_is_named_and_reproduced(sandbox, catalog):
    source = f"def gini(new, labels=[]):\n    labels += list(new)\n    return {GINI}"
    _, feedback = judged(sandbox, catalog.exercise("gini"), source)
    assert "depends on the calls before it" in feedback.notes[0]
    assert not named(feedback)
    assert fails_when_pasted(sandbox, catalog.exercise("gini"), source, feedback)


def test_with_no_counterexample_the_failed_check_is_described(catalog, feedback_on):
    hidden = scored_trials(catalog.exercise("gini"), SEED)["real-tables"][0].arguments[0]
    source = f"def gini(labels):\n    if list(labels) in ([], {hidden.tolist()}): return 0\n"
    feedback = feedback_on("gini", f"{source}    return {GINI}")
    assert feedback.counterexample is None
    assert feedback.notes == (
        "No small input shows why “Real tables” fails. "
        "The classes of some rows of a real table, numbered from 0.",
    )


@pytest.mark.parametrize("exercise_id", ["best-split", "knn-vote"])
def test_no_probe_is_a_hidden_case(catalog, exercise_id):
    exercise = catalog.exercise(exercise_id)
    aids, drawn = aids_for(exercise), scored_trials(exercise, SEED)
    hidden = [trial for check in exercise.checks if not check.public for trial in drawn[check.name]]
    probes = {trial.packed for trial in aids.probes}
    assert not probes & {aids.trial(trial.arguments).packed for trial in hidden}


def test_solutions_that_behave_alike_have_one_behaviour(feedback_on):
    one, same, other = (
        feedback_on("entropy", wrong_solution("entropy", name)).behaviour
        for name in ("nats", "nats_in_a_loop", "negative")
    )
    assert one == same != other


@pytest.mark.parametrize(
    "body",
    ["return [0] * 400_000", "import os, time; time.sleep(0.1); os._exit(0)"],
    ids=["large answers", "sleeps and leaves"],
)
def test_probing_stops_early_for_code_that_is_costly_to_probe(feedback_on, body):
    feedback = feedback_on("gini", f"def gini(labels):\n    {body}")
    assert feedback.counterexample
    assert sum(token != "?" for token in feedback.behaviour) <= 4
