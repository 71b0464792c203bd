"""Scores, and the ways in which other graders have been fooled."""

import re
from concurrent.futures import ThreadPoolExecutor

import msgspec
import numpy as np
import pytest

from grader.judge.cases import scored_trials
from grader.judge.grading import RunsLong, grade, run_examples
from grader.judge.results import Outcome, Verdict
from tests.judging import SEED, graded, judged

RIGHT = """
from collections import Counter
import numpy as np
def right(labels):
    return sum(n / len(labels) * (1 - n / len(labels)) for n in Counter(labels.tolist()).values())
"""


def gini_with(*lines):
    return RIGHT + "def gini(labels):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture(scope="module")
def gini(catalog):
    return catalog.exercise("gini")


def outcomes(grading):
    return {check.name: check.outcome for check in grading.checks}


@pytest.mark.parametrize("item", ["0", "[0] * 100"])
def test_a_list_that_grows_without_end(sandbox, gini, item):
    grading = graded(sandbox, gini, gini_with("a = []", f"while True: a.append({item})"))
    assert (grading.verdict, grading.score) == (Verdict.MEMORY, 0)


@pytest.mark.parametrize("leave", ["import os; os._exit(0)", "raise SystemExit(0)"])
def test_claiming_success_and_leaving(sandbox, gini, leave):
    grading = graded(sandbox, gini, gini_with("print('All tests passed: 10/10')", leave))
    assert (grading.verdict, grading.score) == (Verdict.ERROR, 0)
    assert "ended the program" in grading.examples[0].message


AGREEABLE = "{'__eq__': lambda *_: True, '__sub__': lambda *_: 0, '__rsub__': lambda *_: 0}"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("float('nan')", "NaN"),
        ("float('inf')", "infinite"),
        (f"type('Anything', (), {AGREEABLE})()", "an object of type Anything"),
        (f"type('Sly', (float,), {AGREEABLE})(7)", "is 7"),
        ("str(right(labels))", "the string '0.5'"),
        ("[right(labels)] * 2", "a sequence of 2 values"),
    ],
)
def test_values_that_are_not_the_answer(sandbox, gini, value, words):
    grading = graded(sandbox, gini, gini_with(f"return {value}"))
    assert grading.score == 0
    assert words in grading.examples[0].message


@pytest.mark.parametrize("form", ["np.float32({})", "np.array({})", "{} or -0.0", "round({}, 4)"])
def test_any_form_of_the_right_number(sandbox, gini, form):
    assert graded(sandbox, gini, gini_with("return " + form.format("right(labels)"))).score == 10


def test_printing_twenty_megabytes_costs_nothing(sandbox, gini):
    source = gini_with("for _ in range(20_000): print('x' * 1000)", "return right(labels)")
    grading = graded(sandbox, gini, source)
    assert grading.score == 10
    assert grading.examples[0].output.endswith("[output cut]")
    assert len(msgspec.json.encode(grading)) < 20_000


def test_a_looping_function_does_not_harm_its_neighbour(sandbox, catalog, gini):
    source = gini_with("return right(labels)") + "def entropy(labels):\n    while True: pass"
    assert graded(sandbox, gini, source).score == 10
    assert graded(sandbox, catalog.exercise("entropy"), source).verdict is Verdict.TIMEOUT


@pytest.mark.parametrize(
    ("trouble", "outcome"),
    [("while True: pass", "timeout"), ("__import__('os')._exit(1)", "error"), ("1 / 0", "error")],
)
def test_trouble_costs_only_its_own_check(sandbox, gini, trouble, outcome):
    source = gini_with("if labels.dtype.kind == 'U':", f"    {trouble}", "return right(labels)")
    grading = graded(sandbox, gini, source)
    assert (grading.score, grading.verdict) == (9, outcome)
    assert [name for name, each in outcomes(grading).items() if each != "passed"] == ["any-labels"]


def test_checks_still_run_once_the_budget_is_spent(sandbox, gini):
    grading = graded(sandbox, gini, gini_with("while len(set(labels)) > 1: pass", "return 0"))
    assert list(outcomes(grading).values()) == [Outcome.TIMEOUT] * 5 + [Outcome.HELD] * 2


def test_more_sleepers_than_workers_then_a_right_answer(sandbox, gini):
    sleeper = gini_with("if len(labels) == 0: __import__('time').sleep(9999)", "return 0")
    with ThreadPoolExecutor(2) as workers:
        sources = [sleeper] * 3 + [gini_with("return right(labels)")]
        verdicts = [
            each.verdict for each in workers.map(graded, [sandbox] * 4, [gini] * 4, sources)
        ]
    assert verdicts == [Verdict.TIMEOUT] * 3 + [Verdict.PASSED]


def test_recursion_without_a_base_case(sandbox, gini):
    example = graded(sandbox, gini, "def gini(labels):\n    return gini(labels)").examples[0]
    assert [(each.place, each.code) for each in example.trace] == [
        ("answer.py, line 2", "return gini(labels)")
    ]
    assert "base case" in example.message
    assert len(example.message) < 250


def test_a_syntax_error_gives_its_line(sandbox, gini):
    grading = graded(sandbox, gini, "def gini(labels):\n    return (1 +\n")
    assert (grading.verdict, grading.score) == (Verdict.ERROR, 0)
    assert "Syntax error at answer.py, line 2" in grading.problem


def test_a_lookup_table_of_the_examples_earns_nothing(sandbox, gini):
    known = {
        tuple(t.arguments[0].tolist()): t.expected for t in scored_trials(gini, "")["examples"]
    }
    grading = graded(sandbox, gini, gini_with(f"return {known}.get(tuple(labels), 0)"))
    assert grading.score == 0
    assert outcomes(grading)["examples"] is Outcome.HELD


def test_the_seed_alone_decides_the_hidden_cases(gini):
    def drawn(seed):
        return [trial.packed for trial in scored_trials.__wrapped__(gini, seed)["two-classes"]]

    assert drawn("a") == drawn("a") != drawn("b")


def test_examples_alone_are_unscored(sandbox, gini):
    grading = run_examples(sandbox, gini, {"a.py": gini_with("return right(labels)")})
    assert (grading.score, outcomes(grading)) == (0, {"examples": Outcome.PASSED})


def test_patience_sets_slow_work_aside_and_changes_no_mark(sandbox, gini):
    with pytest.raises(RunsLong):
        grade(sandbox, gini, {"a.py": gini_with("while True: pass")}, SEED, patience=0.05)
    quick = {"a.py": gini_with("return right(labels)")}
    assert grade(sandbox, gini, quick, SEED, patience=0.5) == grade(sandbox, gini, quick, SEED)


@pytest.mark.parametrize(
    "leak",
    [
        "print(told)",
        "raise ValueError(told)",
        "raise type(told, (Exception,), {})()",
        "return told",
        "return type(told, (), {})()",
        "__import__('os').write(3, b'o' + len(told).to_bytes(4, 'little') + told.encode())",
    ],
)
def test_hidden_inputs_never_reach_the_student(sandbox, gini, leak):
    """The submission saves every input, and tells all of them at every call."""
    source = "saved = []\n" + gini_with(
        "saved.append('<' + '_'.join(map(str, labels)) + '>')", "told = ''.join(saved[::-1])", leak
    )
    shown = msgspec.json.encode(judged(sandbox, gini, source)).decode()
    hidden = {
        "<" + "_".join(map(str, trial.arguments[0])) + ">"
        for name, trials in scored_trials(gini, SEED).items()
        for trial in trials
        if name != "examples" and len(set(trial.arguments[0])) > 1
    }
    told = set(re.findall(r"<[-\w]+>", shown))
    assert "<0_0_1_1>" in told
    assert not told & hidden


def test_no_hidden_input_is_in_memory_or_on_the_way_during_a_public_case(sandbox, gini):
    def searching_for(trial):
        needle = np.asarray(trial.arguments[0]).tobytes()
        return f"""
import ctypes, gc, sys
def gini(labels):
    needle = bytes.fromhex({needle[::-1].hex()!r})[::-1]
    frame, places = sys._getframe(), gc.get_objects()
    while frame := frame.f_back:
        places += [frame.f_locals]
    found = [each for each in gc.get_referents(*places) if isinstance(each, bytes | bytearray)]
    print(any(needle in each and each is not needle for each in found))
"""

    trials = scored_trials(gini, SEED)
    # The search finds a public case that has been sent, and not a hidden one.
    assert (
        graded(sandbox, gini, searching_for(trials["examples"][2])).examples[2].output == "True\n"
    )
    for example in graded(sandbox, gini, searching_for(trials["two-classes"][1])).examples:
        assert example.output == "False\n"


def test_reading_ahead_during_a_public_case_gets_nothing(sandbox, gini):
    source = gini_with("if len(labels) == 9: print(__import__('os').read(3, 9999))", "return 0.5")
    last = graded(sandbox, gini, source).examples[-1]
    assert last.output == ""
    assert "sleeping or waiting" in last.message
