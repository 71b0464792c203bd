from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from grader.course.marks import Marks
from grader.course.models.assignments import Counting, Extension, Override
from grader.course.models.base import utc_now
from tests.course.world import PARTLY_RIGHT, RIGHT, WRONG


def local(*fields):
    return datetime(*fields, tzinfo=ZoneInfo("America/Los_Angeles"))


DUE = local(2025, 3, 8, 23, 59)  # the clocks go forward the next night
AUTUMN_DUE = local(2025, 11, 1, 23, 59)  # and here they go back


@pytest.mark.parametrize(
    ("due", "handed_in", "points"),
    [
        (DUE, local(2025, 3, 8, 23, 30), 10),
        (DUE, local(2025, 3, 8, 23, 59, 59), 10),
        (DUE, local(2025, 3, 9, 0, 0), 9),
        (DUE, local(2025, 3, 9, 23, 59), 9),
        (DUE, local(2025, 3, 10, 0, 10), 8),
        (AUTUMN_DUE, local(2025, 11, 2, 23, 30), 9),
        (DUE, local(2025, 3, 11, 0, 0), None),
    ],
)
def test_late_days_follow_the_course_calendar(world, due, handed_in, points):
    world.assign("gini", due_at=due, late_days=2, late_percent_per_day=10)
    world.submit(now=handed_in)
    world.grade_all()
    assert world.mark().points == points


def test_an_extension_granted_afterwards_lifts_the_penalty_for_that_student(world):
    homework = world.assign("gini", due_at=DUE, late_days=5, late_percent_per_day=10)
    other = world.person("Kim")
    for student in (world.student, other):
        world.submit(student=student, now=DUE + timedelta(days=2))
    world.grade_all()
    later = DUE + timedelta(days=3)
    world.add(Extension(enrolment_id=world.student.id, assignment_id=homework.id, due_at=later))
    marks = Marks(world.db, world.course)
    assert [marks.of(each.id, "gini").points for each in (world.student, other)] == [10, 8]


@pytest.mark.parametrize(("counting", "index"), [(Counting.BEST, 1), (Counting.LAST, 2)])
def test_the_best_or_last_attempt_counts_but_never_one_that_is_too_late(world, counting, index):
    world.assign("gini", due_at=DUE, counting=counting)
    made = [world.submit(code, now=DUE) for code in (WRONG, RIGHT, PARTLY_RIGHT)]
    world.submit(WRONG, now=DUE + timedelta(days=1))
    world.grade_all()
    mark = world.mark()
    assert (mark.attempt_id, mark.fraction) == (made[index].id, made[index].fraction)


def test_an_override_stands_and_is_withheld_like_a_score(world):
    (item,) = world.assign("gini", withhold_until=utc_now() + timedelta(days=1)).items
    world.add(Override(enrolment_id=world.student.id, item_id=item.id, fraction=0.5, reason="r"))
    world.submit()
    world.grade_all()
    assert world.mark().seen_by(world.assistant, utc_now()).points == 5
    assert world.mark().seen_by(world.student, utc_now()).points is None


def test_practice_does_not_count_once_the_exercise_is_assigned(world):
    world.submit()
    world.grade_all()
    assert world.mark().fraction == 1
    world.assign("gini", attempt_limit=1)
    assert (world.mark().fraction, world.mark().attempts_left) == (None, 1)


def test_a_larger_class_takes_no_more_queries(world, queries):
    world.assign("gini", "entropy")
    counts = []
    for batch in "ab":
        students = [world.person(f"{batch}{number}") for number in range(4)]
        for student in students:
            world.submit(student=student)
        with queries() as statements:
            marks = Marks(world.db, world.course)
            assert [marks.of(each.id, "gini").waiting for each in students] == [1] * 4
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_work_that_was_too_late_can_only_raise_the_mark_under_an_extension(world):
    homework = world.assign("gini", due_at=DUE, counting=Counting.LAST)
    kim, day = world.person("Kim"), timedelta(days=1)
    for student, on_time, late in ((world.student, RIGHT, WRONG), (kim, WRONG, RIGHT)):
        world.submit(on_time, student, now=DUE)
        world.submit(late, student, now=DUE + day)
        world.add(
            Extension(enrolment_id=student.id, assignment_id=homework.id, due_at=DUE + 3 * day)
        )
    world.grade_all()
    assert (world.mark().points, world.mark(kim).points) == (10, 10)
    last = world.submit(WRONG, now=DUE + 2 * day)
    world.grade_all()
    assert world.mark().attempt_id == last.id


@pytest.mark.parametrize(("late_days", "extra_days"), [(0, 0), (2, 0), (0, 3), (2, 3)])
def test_scores_are_withheld_for_as_long_as_work_counts(world, late_days, extra_days):
    homework = world.assign("gini", due_at=DUE, withhold_until=DUE, late_days=late_days)
    own = DUE + timedelta(days=extra_days)
    world.add(Extension(enrolment_id=world.student.id, assignment_id=homework.id, due_at=own))
    terms, last_second = world.mark().terms, own + timedelta(days=late_days, seconds=59)
    for now, counts in ((last_second, True), (last_second + timedelta(seconds=1), False)):
        assert (terms.credit(terms.days_late(now)) is not None) is counts
        assert terms.withheld_from(world.student, now) is counts


def test_scores_may_be_released_before_the_due_time(world):
    world.assign("gini", due_at=DUE, withhold_until=DUE - timedelta(days=1), late_days=2)
    assert not world.mark().terms.withheld_from(world.student, DUE)
