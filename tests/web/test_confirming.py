from datetime import timedelta

import pytest

from grader.course.quizzes import taking
from tests.course import quizzing
from tests.course.quizzing import QUIZ, in_
from tests.web.idle import idle_workers  # noqa: F401
from tests.web.test_assignments import EDIT, LIST, NEW, form, token_in

pytestmark = pytest.mark.usefixtures("idle_workers")


@pytest.fixture
def ida(world, client_of):
    return client_of(world.instructor)


def with_quiz(**columns):
    columns = {"chosen": "on", "weight": "10"} | columns
    return form(**{f"quiz.{QUIZ}.{name}": value for name, value in columns.items()})


def typed(world, moment):
    return f"{moment.astimezone(world.course.zone):%Y-%m-%d} 12:00"


def extension_url(world):
    return f"/c/ml/students/{world.student.id}/extensions/1"


def minutes_of(world, attempt):
    world.db.expire_all()
    return (attempt.ends_at - attempt.started_at) / timedelta(minutes=1)


def test_an_edit_asks_before_it_cuts_a_running_attempt_short(world, ida):
    quizzing.assign(world, minutes=60)
    attempt, slip = quizzing.begin(world, now=in_(minutes=-10)), with_quiz(time_limit_minutes="9")
    asked = ida.send(EDIT, **slip)
    assert "cut short 1 running attempt" in asked.text
    assert minutes_of(world, attempt) == 60
    assert ida.send(EDIT, **with_quiz(time_limit_minutes="90")).location
    assert minutes_of(world, attempt) == 90
    assert ida.send(EDIT, **slip, accepted=token_in(asked)).location
    assert minutes_of(world, attempt) == 9


def test_taking_extra_minutes_away_asks_first(world, ida):
    quizzing.assign(world, minutes=10)
    attempt = quizzing.begin(world)
    ida.send(extension_url(world), extra_minutes="30", reason="r")
    assert "cut short" in ida.send(extension_url(world), reason="r").text
    assert minutes_of(world, attempt) == 40


def test_releasing_solutions_asks_and_an_extension_reopens_a_quiz_with_no_due_time(world, ida):
    quizzing.assign(world, minutes=60, attempt_limit=1)
    attempt, url = quizzing.begin(world), f"{LIST}/items/1/solutions"
    asked = ida.send(url)
    assert minutes_of(world, attempt) == 60
    assert ida.send(url, accepted=token_in(asked)).location
    assert minutes_of(world, attempt) < 1
    taking.hand_in(attempt, in_())
    world.db.commit()

    grant = {"extra_attempts": "1", "reason": "r"}
    assert "Give a later due time" in ida.get(ida.send(extension_url(world), **grant).location).text
    grant["due_at"] = typed(world, in_(days=2))
    ida.send(
        extension_url(world), **grant, accepted=token_in(ida.send(extension_url(world), **grant))
    )
    world.db.expire_all()
    assert not quizzing.standing_of(world).sees_solutions
    quizzing.sit(world)
    assert quizzing.mark(world).points == 10


@pytest.mark.parametrize("practised", [True, False])
def test_an_extension_asks_if_the_student_has_had_the_solutions(world, ida, practised):
    quizzing.assign(world, due_at=in_(hours=-2), solutions_at=in_(hours=-1))
    if practised:
        quizzing.sit(world, practice=True)
    reply = ida.send(extension_url(world), due_at=typed(world, in_(days=2)), reason="r")
    assert ("has been given" in reply.text) is practised
    assert bool(quizzing.standing_of(world).why_no_attempt) is practised


def test_reopening_a_released_quiz_for_the_class_asks_first(world, ida):
    quizzing.assign(world, due_at=in_(hours=-2), solutions_at=in_(hours=-1))
    asked = ida.send(EDIT, **with_quiz(), due_at=typed(world, in_(days=2)))
    assert "whose solutions have been released" in asked.text


@pytest.mark.parametrize("open_practice", [True, False])
def test_unticking_an_unopened_quiz_asks_if_it_would_become_practice(world, ida, open_practice):
    world.course.open_practice = open_practice
    quizzing.assign(world, opens_at=in_(days=3))
    assert ("would open for practice" in ida.send(EDIT, **form("gini")).text) is open_practice
    assert not quizzing.standing_of(world).is_open


def test_a_mark_that_falls_with_an_extension_is_reported(world, ida):
    world.assign("gini", due_at=in_(days=-1))
    ida.send(extension_url(world), due_at=typed(world, in_(days=2)), reason="r")
    world.submit()
    world.grade_all()
    assert "from 100% to 0%" in ida.get(ida.send(extension_url(world), reason="r").location).text


def test_an_override_of_no_points_stays_so_when_the_weight_rises(world, ida):
    ida.send(NEW, **form("gini", **{"exercise.gini.weight": "0"}))
    ida.send(f"/c/ml/students/{world.student.id}/overrides/1", points="0", reason="r")
    ida.send(EDIT, **form("gini"))
    assert (world.mark().points, world.mark().terms.item.weight) == (0, 10)


def test_a_form_sent_twice_makes_one_assignment_whose_id_is_never_reused(world, ida):
    assert [ida.send(NEW, **form("gini")).location for _ in range(2)] == [f"{LIST}/1"] * 2
    ida.send(f"{LIST}/1/delete")
    assert ida.send(NEW, **form("gini")).location == f"{LIST}/2"
