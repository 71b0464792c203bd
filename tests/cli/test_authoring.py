"""An instructor's first ten minutes: `new`, then `list`, `check` and `grade` on the result."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

OWN = ("--exercises", "my-exercises")


@pytest.fixture
def grader(tmp_path):
    program = Path(sys.executable).with_name("grader")
    return lambda *words: subprocess.run(
        [program, *words], cwd=tmp_path, capture_output=True, text=True
    )


def test_a_new_exercise_works_through_every_command(grader, tmp_path):
    assert grader("new", "my-spread").returncode == 0

    listed = map(json.loads, grader("list", *OWN, "--format", "jsonl").stdout.splitlines())
    assert {"id": "my-spread", "kind": "exercise", "title": "My spread"} in list(listed)
    assert grader("check", *OWN, "my-spread").returncode == 0
    sample = "my-exercises/my-spread/samples/loops.py"
    assert json.loads(grader("grade", *OWN, sample, "--format", "jsonl").stdout)["score"] == 10

    (tmp_path / sample).write_text("def my_spread(values): return 0")
    failed = grader("check", *OWN, "my-spread")
    assert failed.returncode == 1
    assert f"{sample}: this right solution fails" in failed.stdout


@pytest.mark.parametrize(
    ("name", "words"), [("../up", "cannot be an id"), ("taken", "exists already")]
)
def test_new_writes_nowhere_else_and_over_nothing(grader, tmp_path, name, words):
    (tmp_path / "my-exercises/taken").mkdir(parents=True)
    refused = grader("new", name)
    assert refused.returncode == 2
    assert words in refused.stderr
    assert [each.name for each in tmp_path.rglob("*")] == ["my-exercises", "taken"]
