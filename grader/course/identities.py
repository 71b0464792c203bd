"""People as an LMS or a sign-in provider knows them: by issuer and subject, never by address."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, aliased

from grader.course import accounts, audit_log, courses
from grader.course.errors import Refused
from grader.course.models.assignments import Extension, Override
from grader.course.models.audit_log import AuditEntry
from grader.course.models.identities import Identity, Protocol
from grader.course.models.lti import Member
from grader.course.models.people import Enrolment, Role, User
from grader.course.models.quizzes import QuizAttempt
from grader.course.models.submissions import Submission

BY_RIGHTS = (Role.STUDENT, Role.ASSISTANT, Role.INSTRUCTOR)


class Subject(NamedTuple):
    protocol: Protocol
    issuer: str
    subject: str


def user_of(db: Session, who: Subject) -> User | None:
    return db.scalar(select(User).join(Identity).filter_by(**who._asdict()))


def identities_of(db: Session, user: User) -> Sequence[Identity]:
    return db.scalars(select(Identity).filter_by(user_id=user.id).order_by(Identity.id)).all()


def is_someone_else(db: Session, who: Subject, user: User) -> bool:
    """Whether the same issuer knows this account as another person."""
    same_issuer = select(Identity.id).filter_by(protocol=who.protocol, issuer=who.issuer)
    others = same_issuer.where(Identity.user_id == user.id, Identity.subject != who.subject)
    return db.scalar(others.limit(1)) is not None


def connect(db: Session, who: Subject, user: User) -> None:
    """The caller must have proof of both. An account that the LMS made gives way to this one."""
    if is_someone_else(db, who, user):
        raise Refused("That account is already connected to another person at your institution.")
    if (present := user_of(db, who)) is None:
        db.add(Identity(user=user, **who._asdict()))
        db.flush()
    elif present is not user:
        if not is_lms_only(db, present):
            raise Refused("You are already connected to another account here. Sign in to that.")
        absorb(db, present, into=user)


def shut_out_others(user: User) -> None:
    """For an account that someone gains without its password, which an instructor may have set.

    No instructor can have set an administrator's or a course creator's.
    """
    if not (user.is_admin or user.may_create_courses):
        accounts.clear_password(user)


def is_lms_only(db: Session, user: User) -> bool:
    """Whether nothing but a launch leads into the account, and nothing was granted to it."""
    if user.password_hash or user.email_vouched or user.is_admin or user.may_create_courses:
        return False
    return all(each.protocol is Protocol.LTI for each in identities_of(db, user))


def absorb(db: Session, user: User, *, into: User, by: User | None = None) -> None:
    """Move an account's identities, places and work to another, and delete it."""
    for enrolment in db.scalars(select(Enrolment).filter_by(user_id=user.id)).all():
        if kept := courses.enrolment_of(db, enrolment.course, into):
            join_enrolments(db, enrolment, into=kept, by=by)
        else:
            enrolment.user = into
    db.flush()
    for column in (Identity.user_id, AuditEntry.actor_id, Override.author_id):
        db.execute(update(column.class_).where(column == user.id).values({column: into.id}))
    db.execute(delete(User).filter_by(id=user.id))


def join_enrolments(db: Session, enrolment: Enrolment, *, into: Enrolment, by: User | None) -> None:
    """No work is lost. Where both have an extension or override for one thing, `into`'s stands."""
    run = db.connection().execute
    for table in (Submission, QuizAttempt, AuditEntry, Member):
        run(update(table).filter_by(enrolment_id=enrolment.id).values(enrolment_id=into.id))
    for target in (Extension.assignment_id, Override.item_id):
        other = aliased(target.class_)
        taken = select(getattr(other, target.key)).filter_by(enrolment_id=into.id)
        free = (
            update(target.class_).filter_by(enrolment_id=enrolment.id).where(target.not_in(taken))
        )
        run(free.values(enrolment_id=into.id))
    for detail in ("section", "student_id", "lms_id", "last_submitted_at"):
        setattr(into, detail, getattr(into, detail) or getattr(enrolment, detail))
    if not (enrolment.dropped or into.dropped):
        into.role = max(into.role, enrolment.role, key=BY_RIGHTS.index)
    db.delete(enrolment)
    what = "Joined two entries of the roster into one, with the work of both."
    audit_log.record(db, into.course, by, what, into)
