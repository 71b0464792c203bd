import io
import re
from datetime import timedelta

import pytest

from grader.course.models.base import utc_now
from tests.course.world import PARTLY_RIGHT, RIGHT, WRONG
from tests.web.idle import idle_workers  # noqa: F401

GINI = "/c/ml/exercises/gini"

pytestmark = pytest.mark.usefixtures("idle_workers")


@pytest.fixture
def correct(world, client_of):
    """As an assistant."""
    client = client_of(world.assistant)
    return lambda path, **fields: client.send(f"/c/ml/students/{world.student.id}/{path}", **fields)


def typed(world, moment):
    return f"{moment.astimezone(world.course.zone):%Y-%m-%d} 12:00"


def test_an_extension_after_a_late_submission_lifts_the_penalty_everywhere(
    world, client_of, correct
):
    due = utc_now() - timedelta(hours=2)
    world.assign("gini", due_at=due, late_days=2, late_percent_per_day=37)
    world.submit()
    world.grade_all()
    sam, ida = client_of(world.student), client_of(world.instructor)

    def penalty_shown():
        pages = [sam.get(url).text for url in ("/c/ml/", GINI, "/c/ml/submissions/1")]
        pages += [ida.get(url).text for url in ("/c/ml/assignments/1", "/c/ml/gradebook")]
        return {bool(re.search(r">\s*6\.3\b", page)) for page in pages}

    assert penalty_shown() == {True}
    later = typed(world, due + timedelta(days=2))
    assert correct("extensions/1", due_at=later, reason="Ill").status_code == 302
    assert penalty_shown() == {False}
    assert "Reason: Ill" in ida.get("/c/ml/audit-log?search=sam").text
    correct("extensions/1", reason="A mistake")
    assert penalty_shown() == {True}


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("extensions/1", {"due_at": "2020-01-01T10:00"}, "cannot end before"),
        ("extensions/1", {}, "Give a later due time"),
        ("extensions/1", {"extra_minutes": "5", "reason": " "}, "Give a reason"),
        ("overrides/1", {"points": "11"}, "from 0 to 10"),
        ("overrides/1", {"points": "5", "reason": ""}, "Give a reason"),
        ("exercises/gini/hand-in", {}, "Choose a file"),
        ("exercises/gini/hand-in", {"code": RIGHT, "received_at": "2099-01-01T10:00"}, "not come"),
    ],
)
def test_a_refusal_names_its_cause(world, correct, path, fields, message):
    world.assign("gini", due_at=utc_now())
    response = correct(path, **{"reason": "r"} | fields)
    assert response.status_code == 422 and message in response.text


def test_the_student_sees_an_override_and_its_comment_but_not_the_reason(world, client_of, correct):
    world.assign("gini")
    world.submit()
    correct("overrides/1", points="0", comment="See <me>", reason="Copied")
    page = client_of(world.student).get(GINI).text
    assert "0 / 10" in page and "See &lt;me&gt;" in page and "Copied" not in page
    correct("overrides/1", reason="Cleared")
    world.grade_all()
    assert (world.mark().points, world.mark().comment) == (10, "")


def test_staff_hand_in_a_file_dated_to_when_it_reached_them(world, correct):
    due = utc_now() - timedelta(days=3)
    world.assign("gini", due_at=due)
    file, sent = (io.BytesIO(RIGHT.encode()), "hw.py"), typed(world, due - timedelta(days=1))
    assert correct("exercises/gini/hand-in", file=file, received_at=sent, reason="By mail").location
    world.grade_all()
    assert world.mark().points == 10


def test_withheld_pages_are_the_same_whatever_the_score(world, client_of, correct):
    world.assign("gini", withhold_until=utc_now() + timedelta(days=1))
    submission, sam = world.submit(), client_of(world.student)
    world.grade_all()

    def all_seen():
        urls = ["/c/ml/", GINI, "/c/ml/submissions/1", f"{GINI}/results/1"]
        pages = [sam.get(url).text for url in urls]
        return [re.sub(r'name="csrf_token" value=".*?"', "", page) for page in pages]

    before = all_seen()
    submission.fraction, submission.verdict = 0.25, "timeout"
    world.db.commit()
    assert all_seen() == before
    correct("overrides/1", points="3", comment="Three of ten", reason="r")
    assert all_seen() == before
    client_of(world.instructor).send("/c/ml/assignments/1/release")
    assert "Three of ten" in sam.get(GINI).text


def test_scores_stay_withheld_while_a_students_extension_runs(world, client_of, correct):
    yesterday = utc_now() - timedelta(days=1)
    world.assign("gini", due_at=yesterday, withhold_until=yesterday)
    correct("extensions/1", due_at=typed(world, utc_now() + timedelta(days=2)), reason="r")
    for code in (WRONG, PARTLY_RIGHT):
        world.submit(code)
    world.grade_all()
    assert "result-score" not in client_of(world.student).get(GINI).text
    assert not world.mark(world.person("Kim")).seen_by(world.student, utc_now()).withheld
