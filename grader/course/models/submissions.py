"""What students hand in, and all that was ever said of it."""

from datetime import datetime
from enum import StrEnum

import msgspec
from sqlalchemy import JSON, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, refers_to, utc_now
from grader.course.models.people import Enrolment
from grader.judge.results import Feedback, Grading, Verdict


class State(StrEnum):
    WAITING = "waiting"
    GRADED = "graded"
    FAILED = "failed"  # through a fault of ours, so it uses no attempt


class Submission(Base):
    __tablename__ = "submissions"
    __table_args__ = (
        # Holds all that marks are made from, so that a class's marks read no source.
        Index(
            "ix_submissions_marks",
            *("course_id", "enrolment_id", "exercise_id", "item_id"),
            *("state", "fraction", "received_at", "too_late", "refunded", "id"),
        ),
        Index(None, "enrolment_id", "received_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    enrolment_id: Mapped[int] = owned_by("enrolments")
    exercise_id: Mapped[str]
    item_id: Mapped[int | None] = refers_to("items")  # None for practice
    received_at: Mapped[datetime]
    submitted_by_id: Mapped[int | None] = refers_to("users")  # staff, handing in for a student
    state: Mapped[State] = mapped_column(default=State.WAITING)
    # Its sender was told that it would leave the mark as it is. Under later terms it can only help.
    too_late: Mapped[bool] = mapped_column(default=False, server_default=false())
    # It failed once and its attempt was given back, which stands when it is graded after all.
    refunded: Mapped[bool] = mapped_column(default=False, server_default=false())
    # These two repeat the current grading's, and only the module `gradings` writes them.
    fraction: Mapped[float | None]
    verdict: Mapped[Verdict | None]
    sources: Mapped[dict[str, str]] = mapped_column(JSON)

    enrolment: Mapped[Enrolment] = relationship()


class Regrade(Base):
    """Its gradings are not current until it is applied."""

    __tablename__ = "regrades"

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses", index=True)
    exercise_id: Mapped[str]
    author_id: Mapped[int | None] = refers_to("users")
    created_at: Mapped[datetime] = mapped_column(default=utc_now)
    approved_at: Mapped[datetime | None]  # applying began, and can no longer be called off
    applied_at: Mapped[datetime | None]
    discarded_at: Mapped[datetime | None]


class StoredGrading(Base):
    """Appended, never rewritten: only `is_current` changes."""

    __tablename__ = "gradings"
    __table_args__ = (
        Index(
            "ix_gradings_one_current",
            "submission_id",
            unique=True,
            sqlite_where=text("is_current = 1"),
            postgresql_where=text("is_current"),
        ),
        # Holds all that a preview needs.
        Index(
            "ix_gradings_of_regrade",
            *("regrade_id", "submission_id", "exercise_version", "score", "max_score"),
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = owned_by("submissions", index=True)
    regrade_id: Mapped[int | None] = owned_by("regrades")
    is_current: Mapped[bool] = mapped_column(default=False)
    exercise_version: Mapped[str]
    graded_at: Mapped[datetime] = mapped_column(default=utc_now)
    score: Mapped[float]
    max_score: Mapped[float]
    verdict: Mapped[Verdict]
    failed_checks: Mapped[str]  # names, with spaces between
    result_json: Mapped[str]

    feedback: Mapped["StoredFeedback | None"] = relationship(lazy="joined", passive_deletes="all")

    @property
    def result(self) -> Grading:
        return msgspec.json.decode(self.result_json, type=Grading)


class StoredFeedback(Base):
    """The short columns repeat parts of the JSON, so that statistics can group by them."""

    __tablename__ = "feedback"

    id: Mapped[int] = mapped_column(primary_key=True)
    grading_id: Mapped[int] = owned_by("gradings", index=True)
    diagnosis_ids: Mapped[str]  # sorted, with spaces between
    behaviour_json: Mapped[str]
    result_json: Mapped[str]

    @property
    def result(self) -> Feedback:
        return msgspec.json.decode(self.result_json, type=Feedback)
