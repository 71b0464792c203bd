"""Erase one student from a course, and from the database's files."""

import logging
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete, func, or_, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from grader.course import addresses, audit_log, courses
from grader.course.errors import NotFound, Refused
from grader.course.models.assignments import Assignment, Extension
from grader.course.models.base import utc_now
from grader.course.models.identities import Identity
from grader.course.models.lti import StoredLaunch
from grader.course.models.people import Course, Enrolment, HeldPlace, Role, User
from grader.course.models.quizzes import QuizAttempt
from grader.course.student_data.tables import rows_of

QUIET_MINUTES = 10

_log = logging.getLogger(__name__)


class Erased(NamedTuple):
    account_too: bool
    scrubbed: bool  # False if the database was too busy to be rewritten


def student_by_id(db: Session, course: Course, enrolment_id: int) -> Enrolment:
    """Dropped or not, but never one of the staff."""
    student = courses.enrolment_by_id(db, course, enrolment_id)
    if student.is_staff:
        raise NotFound
    return student


def find_students(db: Session, course: Course, search: str, limit: int) -> list[Enrolment]:
    """Dropped ones too, since it is they who most often ask."""
    query = courses.matching(course, search).where(Enrolment.role == Role.STUDENT)
    query = query.order_by(func.lower(User.name))
    return list(db.scalars(query.limit(limit)))


def keeps_account(db: Session, student: Enrolment) -> bool:
    elsewhere = (
        select(place.id).where(
            place.user_id == student.user_id, place.course_id != student.course_id
        )
        for place in (Enrolment, HeldPlace)
    )
    return (
        student.user.is_admin or student.user.may_create_courses or any(map(db.scalar, elsewhere))
    )


def erase_student(db: Session, student: Enrolment, actor: User, typed_name: str) -> Erased:
    """Commits."""
    if typed_name.casefold().split() != student.user.name.casefold().split():
        raise Refused("Nothing was erased. To confirm, type the student's name as it is shown.")
    _require_quiet(db)
    _forget_launches(db, student)
    if student.user.self_claimed and not keeps_account(db, student):
        _keep_held_place(db, student)
    for table, theirs in reversed(list(rows_of(student))):
        if "course_id" in table.c:  # the rest go with these, or belong to the account
            db.connection().execute(delete(table).where(theirs))
    if account_too := not keeps_account(db, student):
        db.connection().execute(delete(User).filter_by(id=student.user_id))
    what = "their work and their account" if account_too else "their work in this course"
    audit_log.record(db, student.course, actor, f"Erased a student, with {what}.")
    db.commit()
    db.expunge(student)
    return Erased(account_too, _scrub(db))


def _require_quiet(db: Session) -> None:
    """Rewriting a large file holds up every save, in every course."""
    if db.get_bind().dialect.name != "sqlite":
        return
    now = utc_now()
    soon = now - timedelta(minutes=1), now + timedelta(minutes=QUIET_MINUTES)
    endings = (
        select(Assignment.id).where(Assignment.due_at.between(*soon)),
        select(Extension.id).where(Extension.due_at.between(*soon)),
        select(QuizAttempt.id)
        .filter_by(handed_in_at=None)
        .where(QuizAttempt.ends_at.between(*soon)),
    )
    if any(db.scalar(each.limit(1)) for each in endings):
        raise Refused(
            "Nothing was erased. Erasing holds up submissions for a moment, and a deadline or a "
            f"timed quiz ends within {QUIET_MINUTES} minutes. Try again after it."
        )


def _keep_held_place(db: Session, student: Enrolment) -> None:
    """Staff gave that place to the address's owner, who may be someone else."""
    held = select(HeldPlace).filter_by(user_id=student.user_id, course_id=student.course_id)
    if (place := db.scalar(held)) and student.user.email:
        addresses.owner_of(db, place.name, student.user.email)
        db.flush()


def _forget_launches(db: Session, student: Enrolment) -> None:
    """A launch from an LMS that was left half done holds a name, and no key leads to it."""
    subjects = select(Identity.subject).filter_by(user_id=student.user_id)
    known = [f'"{each}"' for each in [*db.scalars(subjects), student.user.email] if each]
    theirs = (StoredLaunch.claims_json.icontains(each, autoescape=True) for each in known)
    stale = or_(StoredLaunch.expires_at < utc_now(), *theirs)
    db.connection().execute(update(StoredLaunch).where(stale).values(claims_json=None))


def _scrub(db: Session) -> bool:
    """Deleted rows linger in SQLite's unused space and in its log until both are rewritten."""
    connection = db.connection()
    if connection.dialect.name != "sqlite":
        return True
    try:
        connection.exec_driver_sql("VACUUM")
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    except OperationalError:
        _log.exception("The database could not be rewritten after an erasure")
        return False
