"""A quiz that is over, with its solutions out, and a timed one that can still be taken."""

import random
from datetime import datetime, timedelta

from msgspec.structs import replace

from grader.course.demo.build import Demo
from grader.course.models.assignments import Assignment, Item, Kind
from grader.course.models.people import Enrolment
from grader.course.quizzes import quizzes_of, taking
from grader.quiz.responses import key_of, options_of
from grader.quiz.variants import Question, QuestionType

ORDER = 40

_PAST, _OPEN = "impurity-and-splits", "nearest-neighbours"


def add(demo: Demo) -> None:
    tonight = demo.now.astimezone(demo.course.zone).replace(
        hour=23, minute=59, second=0, microsecond=0
    )
    for title, quiz_id, days_left in [("Quiz 1", _PAST, -3), ("Quiz 2", _OPEN, 5)]:
        due_at = tonight + timedelta(days=days_left)
        item = Item(course_id=demo.course.id, kind=Kind.QUIZ, content_id=quiz_id)
        item.time_limit_minutes, item.solutions_at = 25, due_at + timedelta(minutes=1)
        demo.db.add(
            Assignment(
                course_id=demo.course.id,
                title=title,
                opens_at=due_at - timedelta(days=10),
                due_at=due_at,
                attempt_limit=2,
                items=[item],
            )
        )
    demo.db.commit()
    visitor, *classmates = demo.students
    _sit(demo, visitor, _PAST, 0.6, tonight - timedelta(days=4, hours=6))
    for student in demo.rng.sample(classmates, round(0.9 * len(classmates))):
        skill = demo.rng.triangular(0.15, 1, 0.85)
        _sit(demo, student, _PAST, skill, tonight - timedelta(days=demo.rng.uniform(3.1, 7)))
        if demo.rng.random() < 0.35:
            _sit(demo, student, _OPEN, skill, demo.now - timedelta(days=demo.rng.uniform(0.1, 3)))


def made_up_response(question: Question, skill: float, rng: random.Random) -> list[str]:
    """The key, or else a mistake: one that the author foresaw, where the type allows."""
    key = key_of(question)
    if rng.random() < skill:
        return key
    values = list(options_of(question))
    match question.type:
        case QuestionType.SINGLE:
            return [rng.choice([each for each in values if each not in key])]
        case QuestionType.MULTIPLE:
            return sorted({*key} ^ {rng.choice(values)})
        case QuestionType.MATCHING | QuestionType.ORDERING:
            return [key[1], key[0], *key[2:]]
    if not question.wrong:
        return []
    return key_of(replace(question, answer=rng.choice(question.wrong).answer))


def _sit(demo: Demo, student: Enrolment, quiz_id: str, skill: float, moment: datetime) -> None:
    quiz = quizzes_of(demo.service).quiz(quiz_id)
    attempt = taking.start(demo.db, student, quiz, seed=str(demo.rng.random()), now=moment)
    changes = {
        each.id: taking.Change(made_up_response(each, skill, demo.rng))
        for each in attempt.variant.questions
    }
    moment += timedelta(minutes=demo.rng.uniform(9, 24))
    taking.save(attempt, changes, moment)
    taking.hand_in(attempt, moment)
