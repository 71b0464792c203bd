import json
import os
import subprocess
import sys
from pathlib import Path

GRADER = str(Path(sys.executable).with_name("grader"))


def grader(*arguments, status=0, **environment):
    run = subprocess.run(
        [GRADER, *arguments], capture_output=True, encoding="utf-8", env=os.environ | environment
    )
    assert run.returncode == status, run.stderr
    assert "Traceback" not in run.stderr
    return run


def preview(*arguments, **options):
    return grader("quiz", "preview", "trees-and-forests", *arguments, **options).stdout


def test_json_holds_each_questions_data_and_key():
    first = preview("--seed", "7", "--format", "json", PYTHONHASHSEED="1")
    assert first == preview("--seed", "7", "--format", "json", PYTHONHASHSEED="2")
    assert first != preview("--seed", "8", "--format", "json")
    questions = {each["id"]: each for each in json.loads(first)["questions"]}
    for each in questions.values():
        assert {"id", "type", "prompt", "answer", "solution"} <= set(each)
    traced = questions["trace-a-row"]
    assert traced["answer"] in traced["options"]
    assert traced["answer"] in traced["prompt"]  # the tree is there, as text


def test_text_and_page_give_the_key_unless_told_not_to():
    for form, key in (("text", "Answer: a bootstrap sample"), ("html", ">a bootstrap sample<")):
        assert key in preview("--format", form, PYTHONIOENCODING="ascii")
        assert "It is a bootstrap" not in preview("--format", form, "--no-key")


def test_an_unknown_quiz_is_a_wrong_call():
    assert "Did you mean metrics?" in grader("quiz", "preview", "metric", status=2).stderr
    assert "Did you mean metrics?" in grader("check", "metric", status=2).stderr


def test_list_has_quizzes_among_the_exercises():
    rows = [json.loads(line) for line in grader("list", "--format", "jsonl").stdout.splitlines()]
    assert {"id": "metrics", "kind": "quiz", "title": "Metrics"} in rows
    ids = [row["id"] for row in rows]
    assert ids.index("best-split") < ids.index("impurity-and-splits") < ids.index("knn-vote")


def test_check_passes_a_sound_quiz_and_fails_a_broken_one(tmp_path):
    for name in ("broken", "gini"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "quiz.toml").write_text(
            'title = "Mine"\n[[question]]\nid = "q"\ntype = "generated"'
        )
    run = grader("check", "--exercises", tmp_path, "learning-basics", "broken", "gini", status=1)
    assert "ok   learning-basics\nFAIL broken" in run.stdout
    assert "questions.py: this file is missing" in run.stdout
    assert "an exercise has this id too" in run.stdout
