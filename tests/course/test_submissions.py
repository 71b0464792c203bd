from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from grader.course.errors import Refused, TooFast
from grader.course.models.assignments import Extension
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment
from grader.course.submissions import MAX_PER_MINUTE, submit
from tests.course.world import RIGHT


def at_once(world, codes):
    def send(code):
        with world.service.session() as db:
            student = db.get_one(Enrolment, world.student.id)
            try:
                return submit(db, student, world.service.catalog.exercise("gini"), {"a": code}).id
            except Refused:
                return None

    with ThreadPoolExecutor(len(codes)) as pool:
        return list(pool.map(send, codes))


def test_a_double_click_is_one_attempt(world):
    world.assign("gini", attempt_limit=1)
    assert at_once(world, [RIGHT] * 4) == [1] * 4
    assert world.mark().attempts == 1


def test_requests_at_once_cannot_pass_the_attempt_limit(world):
    world.assign("gini", attempt_limit=2)
    assert at_once(world, [f"x = {number}" for number in range(8)]).count(None) == 6


def test_extra_attempts_and_staff_pass_the_limit(world):
    homework = world.assign("gini", attempt_limit=1)
    world.add(Extension(enrolment_id=world.student.id, assignment_id=homework.id, extra_attempts=1))
    world.submit()
    world.submit()
    with pytest.raises(Refused, match="all your attempts"):
        world.submit()
    assert world.submit(by=world.assistant).submitted_by_id == world.assistant.user_id


def test_assignments_close_practice_unless_the_course_keeps_it(world):
    world.assign("entropy")
    with pytest.raises(Refused, match="not open"):
        world.submit()
    world.course.open_practice = True
    assert world.submit().item_id is None


def test_open_practice_is_no_way_into_an_assignment_that_has_not_opened(world):
    world.course.open_practice = True
    world.assign("gini", opens_at=utc_now() + timedelta(hours=1))
    with pytest.raises(Refused, match="not open"):
        world.submit()
    assert world.submit(student=world.instructor)


def test_the_rate_is_limited_for_each_student(world):
    for _ in range(MAX_PER_MINUTE):
        world.submit()
    with pytest.raises(TooFast):
        world.submit()
    assert world.submit(student=world.person("Kim"))
    assert world.submit(now=utc_now() + timedelta(seconds=61))
