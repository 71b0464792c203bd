"""Who changed what."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, refers_to, utc_now
from grader.course.models.people import Enrolment, User


class AuditEntry(Base):
    """Appended, never rewritten. One about a student is erased with that student."""

    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "course_id", "id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    actor_id: Mapped[int | None] = refers_to("users")  # None for the command line or the service
    enrolment_id: Mapped[int | None] = mapped_column(
        ForeignKey("enrolments.id", ondelete="CASCADE"), index=True
    )
    what: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=utc_now)

    actor: Mapped[User | None] = relationship()
    student: Mapped[Enrolment | None] = relationship()
