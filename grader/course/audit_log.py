"""Keep a record of every change that staff make."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import Select, func, insert, or_, select
from sqlalchemy.orm import Session, joinedload

from grader.course.models.audit_log import AuditEntry
from grader.course.models.people import Course, Enrolment, User


def record(
    db: Session, course: Course, actor: User | None, what: str, student: Enrolment | None = None
) -> None:
    """`what` is a sentence with old and new values and any reason. It never names the student."""
    db.flush()  # the course or the student may be new, and have no id yet
    db.add(
        AuditEntry(
            course_id=course.id,
            actor_id=actor.id if actor else None,
            enrolment_id=student.id if student else None,
            what=what,
        )
    )


def record_each(
    db: Session, course: Course, actor: User | None, said: Sequence[tuple[int, str]]
) -> None:
    """Many entries at once, each an enrolment's id and a sentence."""
    if said:
        rows = [{"enrolment_id": enrolment_id, "what": what} for enrolment_id, what in said]
        db.connection().execute(
            insert(AuditEntry).values(course_id=course.id, actor_id=actor.id if actor else None),
            rows,
        )


def in_words(course: Course, value: object) -> str:
    match value:
        case None | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case datetime():
            local = value.astimezone(course.zone)
            return f"{local.day} {local:%b %Y, %H:%M %Z}"
        case float():
            return f"{value:g}"
    return str(value)


def set_and_describe(
    course: Course, row: object, values: Mapping[str, object], labels: Mapping[str, str]
) -> str:
    """Set the row's columns. Returns those that changed, in words, or "" if none did."""
    changes = []
    for column, new in values.items():
        was, now = in_words(course, getattr(row, column)), in_words(course, new)
        setattr(row, column, new)
        if was != now:
            changes.append(f"{labels[column]} from {was} to {now}")
    return "; ".join(changes)


def entries(
    db: Session, course: Course, search: str = "", offset: int = 0, limit: int | None = None
) -> Sequence[AuditEntry]:
    """Newest first."""
    query = _matching(course, search).order_by(AuditEntry.id.desc()).offset(offset).limit(limit)
    people = joinedload(AuditEntry.actor), joinedload(AuditEntry.student)
    return db.scalars(query.options(*people)).all()


def count_entries(db: Session, course: Course, search: str = "") -> int:
    return db.scalar(_matching(course, search).with_only_columns(func.count(AuditEntry.id))) or 0


def _matching(course: Course, search: str) -> Select[AuditEntry]:
    query = select(AuditEntry).where(AuditEntry.course_id == course.id)
    if not (search := search.strip()):
        return query
    named = or_(*(field.icontains(search, autoescape=True) for field in (User.name, User.email)))
    users = select(User.id).where(named)
    students = select(Enrolment.id).where(Enrolment.user_id.in_(users))
    said = AuditEntry.what.icontains(search, autoescape=True)
    return query.where(
        said | AuditEntry.actor_id.in_(users) | AuditEntry.enrolment_id.in_(students)
    )
