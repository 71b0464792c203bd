"""Keep a record of every change that staff make."""

from sqlalchemy.orm import Session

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
