import io
import json
from datetime import timedelta

import pytest
from markupsafe import escape

from grader.course.models.base import utc_now
from grader.sandbox.limits import MAX_SOURCE_BYTES
from tests.course.world import RIGHT, WRONG

GINI = "/c/ml/exercises/gini"


@pytest.fixture
def student(world, client_of):
    return client_of(world.student)


def final_html(client, **fields):
    reply = client.send(GINI, script=True, **fields).json
    while reply["next"]:
        reply = client.get(reply["next"]).json
    return reply["html"]


def test_a_score_reaches_the_student_and_the_dashboard(world, student, client_of):
    assert "All checks passed" in final_html(student, code=RIGHT)
    dashboard = client_of(world.assistant).get("/c/ml/dashboard/marks").text
    assert f'/students/{world.student.id}/exercises/gini" class="is-good"' in dashboard


def test_a_wrong_answer_is_explained(student):
    html = final_html(student, code=WRONG)
    assert html.index("What went wrong") < html.index("The working") < html.index("Checks")


def test_running_the_examples_uses_no_attempt_and_shows_prints_as_text(world, student):
    page = student.send(GINI, action="run", code=RIGHT + "print('<b>hi</b>')").text
    assert "The examples pass" in page
    assert "&lt;b&gt;hi" in page and "<b>hi" not in page
    assert world.mark().attempts == 0


def test_the_unchanged_starter_uses_no_attempt(world, student):
    world.assign("gini", attempt_limit=1)
    starter = world.service.catalog.exercise("gini").starter
    assert "starter code, unchanged" in student.send(GINI, code=starter.replace("\n", "\r\n")).text
    assert world.mark().attempts_left == 1


def test_right_but_late_work_is_solved_and_shows_its_penalty(world, student):
    world.assign(
        "gini", due_at=utc_now() - timedelta(hours=1), late_days=2, late_percent_per_day=10
    )
    assert "1 day late, so it keeps 90% of the score" in final_html(student, code=RIGHT)
    assert "1 of 1 done" in student.get("/c/ml/").text


def test_a_syntax_error_names_its_line(student):
    assert "line 2" in final_html(student, code="def gini(labels):\n    return (")


@pytest.mark.parametrize(
    ("code", "upload", "message"),
    [
        ("  ", None, "empty"),
        ("#" * (MAX_SOURCE_BYTES + 1), None, "the limit is 512 KB"),
        (RIGHT, b"", "empty"),
        (RIGHT, bytes(range(256)), "plain text"),
    ],
    ids=["blank", "oversized", "empty file", "binary file"],
)
def test_a_refusal_keeps_what_was_typed_and_uses_no_attempt(world, student, code, upload, message):
    file = {} if upload is None else {"file": (io.BytesIO(upload), "hw.py")}
    response = student.send(GINI, code=code, **file)
    assert response.status_code == 422
    assert message in response.text
    assert f"\n{escape(code)}</textarea>" in response.text
    assert world.mark().attempts == 0


def test_a_notebook_is_graded_and_opens_in_the_editor(student):
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": RIGHT}]})
    file = (io.BytesIO(notebook.encode()), "hw.ipynb")
    assert "All checks passed" in final_html(student, file=file)
    assert "# %% cell 1" in student.get(GINI).text


def test_code_survives_an_expired_sign_in_or_a_stale_form(client, student):
    for sender, status in [(client, 401), (student, 400)]:
        response = sender.post(GINI, data={"code": RIGHT})
        assert (response.status_code, str(escape(RIGHT)) in response.text) == (status, True)


def test_a_withheld_score_shows_nowhere(world, student):
    world.assign("gini", withhold_until=utc_now() + timedelta(days=1))
    fails_hidden_cases = RIGHT.replace("if len(labels) else", "if 0 < len(labels) < 20 else")
    pages = [final_html(student, code=fails_hidden_cases)]
    world.grade_all()
    pages += [student.get(url).text for url in (GINI, "/c/ml/", "/c/ml/submissions/1")]
    assert world.mark().fraction < 1
    for page in pages:
        assert "Handed in" in page
        for leak in ("Not right yet", "result-score", "result-checks", "An input", "Counts", "%<"):
            assert leak not in page


def test_an_exercise_that_has_not_opened_is_out_of_reach(world, student):
    world.assign("gini", opens_at=utc_now() + timedelta(days=1))
    assert student.get(GINI).status_code == 404
    assert student.send(GINI, action="run", code=RIGHT).status_code == 404
    assert "Not open yet" in student.get("/c/ml/").text


def test_a_deadline_names_its_zone_and_its_penalty(world, student):
    due = utc_now() - timedelta(hours=1)
    world.assign("gini", due_at=due, late_days=2, late_percent_per_day=25)
    page = student.get(GINI).text
    assert f"{due.astimezone(world.course.zone):%H:%M %Z}" in page
    assert "keeps 75% of its score" in page
