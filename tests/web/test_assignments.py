import re
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from grader.course import audit_log, courses
from grader.course.models.assignments import Assignment, Item, Override
from grader.course.models.base import utc_now
from grader.course.models.people import Role
from tests.course.world import WRONG
from tests.web.idle import idle_workers  # noqa: F401

LIST = "/c/ml/assignments"
NEW, EDIT = f"{LIST}/new", f"{LIST}/1/edit"

pytestmark = pytest.mark.usefixtures("idle_workers")


@pytest.fixture
def ida(world, client_of):
    return client_of(world.instructor)


def form(*exercise_ids, **fields):
    for each in exercise_ids:
        fields = {f"exercise.{each}.chosen": "on", f"exercise.{each}.weight": "10"} | fields
    return {"title": "Homework"} | fields


def token_in(response):
    return re.search(r'name="accepted" value="(\w+)"', response.text)[1]


def points(world):
    world.grade_all()
    return world.mark().points


def test_an_assignment_is_stored_in_the_course_zone_and_logged(world, ida):
    quiz = {"chosen": "on", "weight": "2.5", "time_limit_minutes": "20"}
    quiz = {f"quiz.metrics.{name}": value for name, value in quiz.items()}
    fields = form("gini", due_at="2030-07-01T23:59", attempt_limit="3", counting="last", **quiz)
    assert "Mon 1 Jul 2030, 23:59 PDT" in ida.get(ida.send(NEW, **fields).location).text
    made = world.db.scalars(select(Assignment)).one()
    assert made.due_at == datetime(2030, 7, 2, 6, 59, tzinfo=UTC)
    assert [(each.weight, each.time_limit_minutes) for each in made.items] == [
        (10, None),
        (2.5, 20),
    ]
    assert 'value="2030-07-01T23:59"' in ida.get(EDIT).text
    ida.send(EDIT, **fields | {"attempt_limit": "4"})
    assert "Changed Homework: attempt limit from 3 to 4." in ida.get("/c/ml/audit-log").text
    ida.send(f"{LIST}/items/{made.items[1].id}/solutions")
    assert "Solutions are released" in ida.get(f"{LIST}/1").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"due_at": "2030-03-10T02:30"}, "does not exist in America/Los_Angeles"),
        ({"due_at": "2030-11-03T01:30"}, "happens twice in America/Los_Angeles"),
        ({"due_at": "3/4/30"}, "give a date and a time"),
        ({"due_at": "9999-12-31T23:59"}, "give a date and a time"),
        ({"due_at": "2030-01-01T10:00", "opens_at": "2030-01-02T10:00"}, "after the opening"),
        ({"late_percent_per_day": "10"}, "With no late days"),
        ({"attempt_limit": "0"}, "from 1 to"),
        ({"attempt_limit": "1.5"}, "whole number"),
        ({"exercise.gini.weight": "nan"}, "give a number"),
        ({"exercise.gini.chosen": ""}, "at least one"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(world, ida, fields, message):
    response = ida.send(NEW, **form("gini", title="Typed <b>", **fields))
    assert response.status_code == 422
    assert message in response.text and "Typed &lt;b&gt;" in response.text
    assert world.db.scalar(select(Assignment)) is None


def test_removing_an_item_asks_first_and_putting_it_back_restores_its_marks(world, ida):
    item = world.assign("gini", "entropy").items[0]
    kim = world.person("Kim")
    world.add(Override(enrolment_id=kim.id, item_id=item.id, fraction=0.5, reason="r"))
    world.submit()
    world.grade_all()
    warning = ida.send(EDIT, **form("entropy"))
    assert "remove 2 marks" in warning.text
    assert (points(world), audit_log.entries(world.db, world.course)) == (10, [])
    assert ida.send(EDIT, **form("knn-vote", accepted=token_in(warning))).status_code == 200
    assert ida.send(EDIT, **form("entropy", accepted=token_in(warning))).status_code == 302
    assert points(world) is None
    ida.send(NEW, **form("gini"))
    assert (points(world), world.mark(kim).points) == (10, 5)


def test_moving_an_item_keeps_its_attempts_and_warns_of_stricter_terms(world, ida):
    world.assign("gini", withhold_until=utc_now() + timedelta(days=1))
    world.submit()
    world.grade_all()
    warning = ida.send(NEW, **form("gini", due_at="2020-01-01T10:00"))
    assert "remove 1 mark" in warning.text and "no longer be withheld" in warning.text
    assert ida.send(NEW, **form("gini", title="Two", withhold_until="2099-01-01T10:00")).location
    assert (points(world), world.mark().terms.item.assignment.title) == (10, "Two")


def test_deleting_says_what_goes_and_keeps_the_work(world, ida):
    world.assign("gini")
    world.submit()
    world.grade_all()
    assert "1 mark" in ida.get(f"{LIST}/1/delete").text
    ida.send(f"{LIST}/1/delete")
    assert points(world) is None
    for page in ("/", "/dashboard", "/assignments", "/submissions/1"):
        assert ida.get(f"/c/ml{page}").status_code == 200
    ida.send(NEW, **form("gini"))
    assert points(world) == 10


def test_earlier_practice_is_pointed_out_and_can_count_without_using_an_attempt(
    world, ida, client_of
):
    world.submit()
    assert "Practised by 1 student" in ida.get(NEW).text
    ida.send(NEW, **form("gini", attempt_limit="1"))
    assert points(world) is None
    assert "Submit it again" in client_of(world.student).get("/c/ml/exercises/gini").text
    ida.send(EDIT, **form("gini", attempt_limit="1", counts_practice="on"))
    assert (points(world), world.mark().attempts_left) == (10, 1)


def test_content_that_has_gone_is_reported_and_survives_an_edit(world, ida):
    world.assign("gone")
    assert "Changed since it was assigned: gone" in ida.get(LIST).text
    assert "no longer installed" in ida.get("/c/ml/regrades").text
    assert ida.send(EDIT, **form("gone", "gini")).status_code == 302
    assert "No longer installed" in ida.get(f"{LIST}/1").text


def test_another_course_cannot_reach_an_assignment_an_item_or_a_regrade(world, ida, client_of):
    world.assign("gini")
    ida.send("/c/ml/regrades", exercise_id="gini")
    olga = world.person("Olga", Role.INSTRUCTOR, courses.create_course(world.db, "other", "Other"))
    paths = f"""assignments/1/edit assignments/1/delete assignments/1/release regrades/1/apply
        regrades/1/discard regrades/items/1/accept assignments/items/1/solutions
        students/{olga.id}/overrides/1 students/{olga.id}/extensions/1
        students/{world.student.id}/exercises/gini/hand-in"""
    for path in paths.split():
        assert client_of(olga).send(f"/c/other/{path}").status_code == 404, path


def test_the_student_view_hides_what_a_student_cannot_see_and_has_a_way_back(world, ida):
    tomorrow = utc_now() + timedelta(days=1)
    world.assign("entropy", opens_at=tomorrow)
    world.assign("gini", withhold_until=tomorrow, attempt_limit=1)
    others = world.submit().id
    assert "Back to the staff view" in ida.get(ida.send("/c/ml/student-view").location).text
    for path in ("exercises/entropy", "exercises/knn-vote", f"submissions/{others}"):
        assert ida.get(f"/c/ml/{path}").status_code == 404
    assert ida.get("/c/ml/dashboard").location == "/c/ml/"
    assert ida.send(NEW, **form("knn-vote")).status_code == 403
    world.submit(student=world.instructor)
    world.grade_all()
    refused = ida.send("/c/ml/exercises/gini", code=WRONG).text
    assert "all your attempts" in refused and "100%" not in refused and LIST not in refused
    assert ida.get(ida.send("/c/ml/student-view/leave").location).status_code == 200
    world.db.expire_all()
    assert world.instructor.role is Role.INSTRUCTOR


def test_a_larger_class_takes_no_more_queries(world, ida, queries):
    homework = world.assign("gini", "entropy")
    item = world.db.scalars(select(Item)).first()
    counts = []
    for batch in "ab":
        for number in range(3):
            student = world.person(f"{batch}{number}")
            world.submit(student=student)
            ida.send(f"/c/ml/students/{student.id}/overrides/{item.id}", points="1", reason="r")
        with queries() as statements:
            for url in (LIST, f"{LIST}/{homework.id}", EDIT, "/c/ml/audit-log"):
                assert ida.get(url).status_code == 200
        counts.append(len(statements))
    assert counts[0] == counts[1]
