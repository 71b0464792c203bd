"""When a running attempt ends.

An attempt's end is stored, so that a query can tell that it is over. Code that changes an
assignment's terms calls `move_ends` in the same transaction.
"""

from collections import Counter
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session, load_only

from grader.course.attempts.quizzes import IS_OVER
from grader.course.models.assignments import Kind
from grader.course.models.people import Course
from grader.course.models.quizzes import QuizAttempt
from grader.course.terms import Policy, Terms

_NEEDED = QuizAttempt.enrolment_id, QuizAttempt.quiz_id, QuizAttempt.started_at, QuizAttempt.ends_at
_RUNNING = (
    select(QuizAttempt)
    .options(load_only(*_NEEDED))
    .where(QuizAttempt.handed_in_at.is_(None), QuizAttempt.item_id.is_not(None), ~IS_OVER)
)


def end_of(terms: Terms, started_at: datetime) -> datetime | None:
    minutes = terms.time_limit_minutes
    ends = [terms.closes_at, started_at + timedelta(minutes=minutes) if minutes else None]
    return min(filter(None, ends), default=None)


def move_ends(db: Session, course: Course) -> Counter[str]:
    """Fit the running attempts to today's terms. Counts those cut short, by their quiz's id."""
    cut_short: Counter[str] = Counter()
    if not (running := db.scalars(_RUNNING.filter_by(course_id=course.id)).all()):
        return cut_short
    policy = Policy(db, course)
    for attempt in running:
        terms = policy.terms(attempt.enrolment_id, attempt.quiz_id, Kind.QUIZ)
        if terms.item:  # one whose quiz is no longer assigned keeps its end
            was, end = attempt.ends_at, end_of(terms, attempt.started_at)
            attempt.ends_at = end
            if end and (was is None or end < was):
                cut_short[attempt.quiz_id] += 1
    return cut_short
