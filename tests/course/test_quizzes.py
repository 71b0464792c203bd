from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import permutations

import numpy as np
import pytest
from sqlalchemy import select

from grader.course.errors import NotFound, Refused
from grader.course.models.assignments import Extension
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment
from grader.course.models.quizzes import QuizAttempt
from grader.course.quizzes import quizzes_of, taking
from grader.course.quizzes.analysis import analyse
from grader.course.quizzes.timing import move_ends
from tests.course.quizzing import (
    QUIZ,
    assign,
    begin,
    first_of,
    give,
    in_,
    keys,
    mark,
    sit,
    standing_of,
)


def extend(world, assignment, **extra):
    world.db.add(Extension(enrolment_id=world.student.id, assignment_id=assignment.id, **extra))
    move_ends(world.db, world.course)
    world.db.commit()


def test_a_running_attempt_has_no_score_until_it_is_handed_in(world):
    assign(world, attempt_limit=2)
    attempt = begin(world)
    give(world, attempt, keys(attempt))
    assert (mark(world).fraction, mark(world).attempts_left) == (None, 1)
    taking.hand_in(attempt, utc_now())
    world.db.commit()
    assert mark(world).points == 10


@pytest.mark.parametrize("timed", [True, False])
def test_an_abandoned_attempt_counts_on_time_with_no_one_reopening_it(world, timed):
    due_at = None if timed else in_(minutes=-10)
    assign(world, minutes=10 if timed else None, due_at=due_at)
    attempt = begin(world, now=in_(minutes=-30))
    give(world, attempt, keys(attempt, 3), in_(minutes=-25))
    give(world, attempt, keys(attempt))  # too late
    assert mark(world).fraction == pytest.approx(3 / len(attempt.answers))


def test_an_answer_from_the_last_moment_is_kept_and_is_not_late(world):
    assign(world, due_at=in_(minutes=-10))
    attempt = begin(world, now=in_(minutes=-30))
    give(world, attempt, keys(attempt), attempt.ends_at + timedelta(seconds=2))
    assert mark(world).fraction == 1


def test_lateness_goes_by_the_last_change_and_goes_with_an_extension(world):
    assignment = assign(world, due_at=in_(hours=-1), late_days=1, late_percent_per_day=10)
    attempt = begin(world, now=in_(hours=-2))
    give(world, attempt, keys(attempt))
    taking.hand_in(attempt, utc_now())
    world.db.commit()
    assert mark(world).points == 9
    extend(world, assignment, due_at=in_(hours=1))
    assert mark(world).points == 10


def test_a_quiz_closes_when_work_stops_counting_across_a_clock_change(world):
    assign(world, due_at=datetime(2026, 3, 7, 7, 59, tzinfo=UTC), late_days=3)
    terms = mark(world).terms
    closing = terms.closes_at
    assert terms.days_late(closing - timedelta(seconds=1)) == 3
    assert terms.days_late(closing) == 4


def test_extra_time_reaches_a_running_attempt_but_reopens_none(world):
    assignment = assign(world, minutes=10)
    over = begin(world, now=in_(minutes=-20))
    running = begin(world)
    extend(world, assignment, extra_minutes=30)
    world.db.expire_all()
    assert running.ends_at - running.started_at == timedelta(minutes=40)
    assert over.is_over(utc_now())


def test_attempts_are_limited_and_an_extension_adds_one(world):
    assignment = assign(world, attempt_limit=1)
    sit(world, right=1)
    with pytest.raises(Refused, match="all your attempts"):
        begin(world)
    extend(world, assignment, extra_attempts=1)
    sit(world)
    assert (mark(world).attempts, mark(world).fraction) == (2, 1)


@pytest.mark.parametrize(("term", "days"), [("opens_at", 1), ("due_at", -1), ("solutions_at", -1)])
def test_no_attempt_starts_outside_the_window(world, term, days):
    assign(world, **{term: in_(days=days)})
    with pytest.raises(Refused):
        begin(world)


def test_starts_at_the_same_moment_are_one_attempt(world):
    assign(world)
    quiz, student_id = quizzes_of(world.service).quiz(QUIZ), world.student.id
    quiz.draw("warm")

    def start(_):
        with world.service.session() as db:
            return taking.start(db, db.get(Enrolment, student_id), quiz).id

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(start, range(6)))) == 1


def test_the_answer_given_last_stands_in_whatever_order_saves_arrive(world):
    assign(world)
    attempt = begin(world)
    name, now = first_of(attempt, "number").id, utc_now()
    for turn, order in enumerate(permutations([1, 2, 3])):
        for each in order:
            given_ms = taking.milliseconds(now) + 10 * turn + each
            taking.save(attempt, {name: taking.Change([f"{turn}.{each}"], given_ms)}, now)
        assert attempt.answers[name].response == (f"{turn}.3",)


def test_a_huge_answer_is_stored_cut_and_is_unreadable(world):
    assign(world)
    attempt = begin(world)
    name = first_of(attempt, "text").id
    give(world, attempt, {name: ["x" * 100_000] * 100})
    assert len(attempt.answers_json) < 10_000
    assert "too long" in taking.unreadable(attempt)[name]


def test_solutions_and_practice_wait_for_the_students_own_deadline(world):
    assignment = assign(world, due_at=in_(days=-1), solutions_at=in_(hours=-1))
    extend(world, assignment, due_at=in_(days=1))
    assert begin(world, world.person("Kim"), practice=True)
    with pytest.raises(Refused, match="practice"):
        begin(world, practice=True)
    assert standing_of(world, now=in_(days=2)).sees_solutions


def test_solutions_come_early_only_to_one_who_has_finished_the_last_attempt(world):
    assign(world, due_at=in_(days=1), solutions_at=in_(hours=-1), attempt_limit=1)
    assert not standing_of(world).sees_solutions
    begin(world)
    assert not standing_of(world).sees_solutions
    sit(world)
    assert standing_of(world).sees_solutions


def test_solutions_wait_for_withheld_scores(world):
    assign(world, due_at=in_(days=-1), solutions_at=in_(days=-1), withhold_until=in_(days=1))
    assert not standing_of(world).sees_solutions


def test_earlier_practice_is_shut_and_earns_nothing_once_the_quiz_is_assigned(world):
    attempt = sit(world, practice=True)
    assert mark(world).fraction == 1
    assign(world)
    assert (mark(world).attempts, mark(world).fraction) == (0, None)
    with pytest.raises(NotFound):
        standing_of(world).attempt(attempt.id)


def test_practice_keeps_the_first_the_best_and_the_latest_few(world):
    made = [sit(world, right=right, practice=True).id for right in [1, 2, 8, *[3] * 9]]
    kept = world.db.scalars(select(QuizAttempt.id).order_by(QuizAttempt.id)).all()
    assert kept == [made[0], made[2], *made[-taking.RECENT_PRACTICE_KEPT :]]


def test_the_analysis_agrees_with_numpy_on_students_first_attempts(world):
    (item,) = assign(world).items
    rights = [0, 1, 2, 2, 4, 6, 9]
    for number, right in enumerate(rights):
        student = world.person(f"Student{number}")
        size = len(sit(world, student, right).answers)
    sit(world, student, right=0)
    sit(world, world.instructor)
    sit(world, dropped := world.person("Drew"))
    dropped.dropped = True
    begin(world)
    found = analyse(world.db, world.course, QUIZ, item.id)
    scores = np.array([[place < right for place in range(size)] for right in rights], float)
    assert (len(found.fractions), found.running, len(found.questions)) == (7, 1, size)
    for question, column in zip(found.questions, scores.T, strict=True):
        assert question.mean_credit == pytest.approx(column.mean())
        expected = np.corrcoef(column, scores.sum(axis=1) - column)[0, 1]
        assert question.discrimination == pytest.approx(expected)


def test_a_mistake_is_counted_across_variants(world):
    quiz_id, name = "impurity-and-splits", "gini-of-a-node"
    (item,) = assign(world, quiz_id).items
    for number in range(3):
        attempt = begin(world, world.person(f"Student{number}"), quiz_id, seed=str(number))
        give(world, attempt, {name: [str(1 - float(keys(attempt)[name][0]))]})
        taking.hand_in(attempt, utc_now())
    questions = analyse(world.db, world.course, quiz_id, item.id).questions
    (wrong,) = next(each for each in questions if each.example.id == name).wrong_answers
    assert ("missing-one-minus" in wrong.name, wrong.students) == (True, 3)
