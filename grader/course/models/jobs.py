"""The work that is owed. A job is committed with its cause, and deleted with its result."""

from datetime import UTC, datetime
from enum import IntEnum

from sqlalchemy import Index, false
from sqlalchemy.orm import Mapped, mapped_column

from grader.course.models.base import Base, owned_by

# Long past by every host's clock, as "now" by one host's may not be.
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)


class Task(IntEnum):
    """The lowest goes first."""

    SCORE = 10
    FEEDBACK = 20
    REGRADE = 30


class Job(Base):
    __tablename__ = "jobs"
    # A worker that outlives its lease must not find another job under the same id.
    __table_args__ = (Index(None, "slow", "task", "turn", "id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = owned_by("submissions", index=True)
    task: Mapped[int]
    regrade_id: Mapped[int | None] = owned_by("regrades")
    slow: Mapped[bool] = mapped_column(default=False)
    turn: Mapped[int] = mapped_column(default=0)  # how many of this student's were waiting already
    tries: Mapped[int] = mapped_column(default=0)
    available_at: Mapped[datetime] = mapped_column(default=AT_ONCE)  # when a lease or pause ends
    announced: Mapped[bool] = mapped_column(server_default=false())  # to workers on other hosts


class ServedExercise(Base):
    """What the service shows students, which a worker on another host must have too."""

    __tablename__ = "served_exercises"

    exercise_id: Mapped[str] = mapped_column(primary_key=True)
    stamp: Mapped[str]  # the id, the exercise's version and the release of grader
