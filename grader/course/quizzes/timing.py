"""When a quiz closes for a student, and when a running attempt ends.

An attempt's end is stored, so that a query can tell that it is over. Whichever code changes an
assignment's terms, the ends of the running attempts are moved in the same transaction.
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import event, select
from sqlalchemy.orm import Session, load_only, object_session

from grader.course.attempts.quizzes import IS_OVER
from grader.course.models.assignments import Assignment, Extension, Item, Kind
from grader.course.models.audit_log import AuditEntry
from grader.course.models.people import Course
from grader.course.models.quizzes import QuizAttempt
from grader.course.terms import Policy, Terms

_TERMS_CHANGED = "quiz terms changed"


def closes_at(terms: Terms) -> datetime | None:
    """When new work stops counting. With no due time, that is when the solutions come out."""
    if terms.due_at is None:
        return terms.item.solutions_at if terms.item else None
    # Days are added on the course's calendar, and the due minute itself is on time.
    last_minute = terms.due_at.astimezone(terms.zone) + timedelta(days=terms.late_days)
    return last_minute.astimezone(UTC).replace(second=0, microsecond=0) + timedelta(minutes=1)


def end_of(terms: Terms, started_at: datetime) -> datetime | None:
    minutes = terms.time_limit_minutes
    ends = [closes_at(terms), started_at + timedelta(minutes=minutes) if minutes else None]
    return min(filter(None, ends), default=None)


def _note_change(_mapper: object, _connection: object, record: object) -> None:
    if db := object_session(record):
        db.info[_TERMS_CHANGED] = True


# An entry in the audit log betrays a change by a bulk statement, which raises no event itself.
for _model in (Assignment, Item, Extension, AuditEntry):
    for _change in ("after_insert", "after_update", "after_delete"):
        event.listen(_model, _change, _note_change)


@event.listens_for(Session, "before_commit")
def _move_ends(db: Session) -> None:
    db.flush()
    if not db.info.pop(_TERMS_CHANGED, False):
        return
    needed = (QuizAttempt.enrolment_id, QuizAttempt.quiz_id, QuizAttempt.started_at)
    running = (
        select(QuizAttempt, Course)
        .join(Course)
        .options(load_only(*needed, QuizAttempt.ends_at))
        .where(QuizAttempt.handed_in_at.is_(None), QuizAttempt.item_id.is_not(None), ~IS_OVER)
    )
    policies: dict[Course, Policy] = {}
    for attempt, course in db.execute(running).all():
        if course not in policies:
            policies[course] = Policy(db, course)
        terms = policies[course].terms(attempt.enrolment_id, attempt.quiz_id, Kind.QUIZ)
        if terms.item:  # one whose quiz is no longer assigned keeps its end
            attempt.ends_at = end_of(terms, attempt.started_at)
