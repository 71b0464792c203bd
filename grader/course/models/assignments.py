"""What is set, on what terms, and the exceptions made for one student."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, refers_to, utc_now


class Kind(StrEnum):
    EXERCISE = "exercise"
    QUIZ = "quiz"


class Counting(StrEnum):
    BEST = "best"
    LAST = "last"


class Assignment(Base):
    __tablename__ = "assignments"
    # A deleted one's id, which a link or an open form may hold, must never pass to another.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses", index=True)
    title: Mapped[str]
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    late_days: Mapped[int] = mapped_column(default=0)  # later work is graded but earns nothing
    late_percent_per_day: Mapped[float] = mapped_column(default=0)
    attempt_limit: Mapped[int | None]  # for each item
    counting: Mapped[Counting] = mapped_column(default=Counting.BEST)
    withhold_until: Mapped[datetime | None]
    # Whether work on an exercise from before it was assigned earns marks. It uses no attempt.
    counts_practice: Mapped[bool] = mapped_column(default=False)

    items: Mapped[list["Item"]] = relationship(
        back_populates="assignment", order_by="Item.position", cascade="all, delete-orphan"
    )


class Item(Base):
    """Content is in one assignment of a course at most: a second would be a way round its terms.

    A removed item keeps its row, with no assignment, so that its attempts and overrides count again
    if it is put back. It is never loaded meanwhile, because the join to its assignment is inner.
    """

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("course_id", "kind", "content_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("assignments.id", ondelete="CASCADE"), index=True, nullable=True
    )
    kind: Mapped[Kind]
    content_id: Mapped[str]
    weight: Mapped[float] = mapped_column(default=10)  # the points that a full score is worth
    position: Mapped[int] = mapped_column(default=0)
    time_limit_minutes: Mapped[int | None]  # quizzes alone
    solutions_at: Mapped[datetime | None]  # quizzes alone; None until the instructor says
    version: Mapped[str | None]  # of the content, when the instructor last accepted it
    # Work was graded by another version since, which matters even if that edit is undone.
    mixed_versions: Mapped[bool] = mapped_column(default=False)

    assignment: Mapped[Assignment] = relationship(
        back_populates="items", lazy="joined", innerjoin=True
    )


class Extension(Base):
    __tablename__ = "extensions"
    __table_args__ = (UniqueConstraint("enrolment_id", "assignment_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    enrolment_id: Mapped[int] = owned_by("enrolments")
    assignment_id: Mapped[int] = owned_by("assignments", index=True)
    due_at: Mapped[datetime | None]
    extra_attempts: Mapped[int] = mapped_column(default=0)
    extra_minutes: Mapped[int] = mapped_column(default=0)
    reason: Mapped[str] = mapped_column(default="")


class Override(Base):
    """A mark set by hand, a comment for the student, or both."""

    __tablename__ = "overrides"
    __table_args__ = (UniqueConstraint("enrolment_id", "item_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    enrolment_id: Mapped[int] = owned_by("enrolments")
    item_id: Mapped[int] = owned_by("items", index=True)
    fraction: Mapped[float | None]  # of the item's weight; no late penalty is taken from it
    comment: Mapped[str] = mapped_column(default="")
    reason: Mapped[str]  # for staff
    author_id: Mapped[int | None] = refers_to("users")
    created_at: Mapped[datetime] = mapped_column(default=utc_now)
