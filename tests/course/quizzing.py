"""Short ways to set a quiz and take it."""

from datetime import timedelta

from grader.course.models.assignments import Kind
from grader.course.models.base import utc_now
from grader.course.quizzes import quizzes_of, taking
from grader.course.quizzes.standing import Standing
from grader.quiz.responses import key_of

QUIZ = "learning-basics"


def in_(**amount):
    return utc_now() + timedelta(**amount)


def assign(world, quiz_id=QUIZ, minutes=None, solutions_at=None, **terms):
    assignment = world.assign(quiz_id, kind=Kind.QUIZ, **terms)
    (item,) = assignment.items
    item.time_limit_minutes, item.solutions_at = minutes, solutions_at
    world.db.commit()
    return assignment


def begin(world, student=None, quiz_id=QUIZ, **options):
    quiz = quizzes_of(world.service).quiz(quiz_id)
    return taking.start(world.db, student or world.student, quiz, **options)


def give(world, attempt, responses, now=None):
    changes = {name: taking.Change(response) for name, response in responses.items()}
    taking.save(attempt, changes, now or utc_now())
    world.db.commit()


def keys(attempt, count=None):
    return {each.id: key_of(each) for each in attempt.variant.questions[:count]}


def sit(world, student=None, right=None, now=None, **options):
    """A whole attempt, with the first `right` questions right and the rest blank."""
    attempt = begin(world, student, now=now, **options)
    give(world, attempt, keys(attempt, right), now)
    taking.hand_in(attempt, now or utc_now())
    world.db.commit()
    return attempt


def first_of(attempt, kind):
    return next(each for each in attempt.variant.questions if each.type == kind)


def standing_of(world, student=None, now=None):
    return Standing(world.db, student or world.student, QUIZ, now or utc_now(), shipped=True)


def mark(world, student=None):
    world.db.expire_all()
    return world.mark(student, QUIZ, Kind.QUIZ)
