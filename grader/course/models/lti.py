"""Registered LMSs, their courses that are connected to ours, and the scores that they are owed."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.assignments import Assignment
from grader.course.models.base import Base, owned_by, utc_now
from grader.course.models.people import Course, Enrolment, Role


class ToolKey(Base):
    """What this installation signs with. It is here so that backups and other hosts have it."""

    __tablename__ = "lti_keys"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    private_pem: Mapped[str]


class Platform(Base):
    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployment_ids: Mapped[str]  # with spaces between
    authorization_url: Mapped[str]
    keys_url: Mapped[str]
    token_url: Mapped[str]
    token_audience: Mapped[str] = mapped_column(default="")  # where it is not the token URL
    instructors_create_courses: Mapped[bool] = mapped_column(default=False)


class StoredLaunch(Base):
    """A verified launch, kept while its pages are in use and until its nonce is too old to pass."""

    __tablename__ = "lti_launches"

    nonce: Mapped[str] = mapped_column(primary_key=True)
    ticket_hash: Mapped[str] = mapped_column(unique=True)
    platform_id: Mapped[int] = owned_by("lti_platforms")
    claims_json: Mapped[str | None]  # None once it is spent
    expires_at: Mapped[datetime] = mapped_column(index=True)


class LmsCourse(Base):
    """Several may lead to one course of ours, as the sections of a large class do."""

    __tablename__ = "lti_courses"
    __table_args__ = (UniqueConstraint("platform_id", "context_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses", index=True)
    platform_id: Mapped[int] = owned_by("lti_platforms")
    context_id: Mapped[str]
    title: Mapped[str]
    roster_url: Mapped[str | None]
    columns_url: Mapped[str | None]
    synced_at: Mapped[datetime | None]

    course: Mapped[Course] = relationship()
    platform: Mapped[Platform] = relationship(lazy="joined", innerjoin=True)


class Member(Base):
    """An enrolment, and what an LMS course last said of that person."""

    __tablename__ = "lti_members"
    __table_args__ = (UniqueConstraint("lms_course_id", "subject"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    lms_course_id: Mapped[int] = owned_by("lti_courses")
    enrolment_id: Mapped[int] = owned_by("enrolments", index=True)
    subject: Mapped[str]
    role: Mapped[Role | None]  # None once they have left it
    dropped_by_sync: Mapped[bool] = mapped_column(default=False)  # so coming back undoes it
    # These two only suggest who else on the roster may be the same person.
    email: Mapped[str] = mapped_column(default="")
    student_id: Mapped[str] = mapped_column(default="")
    has_no_twin: Mapped[bool] = mapped_column(default=False)  # on the instructor's word

    # Under an outer join, SQLite would read every enrolment to load one.
    enrolment: Mapped[Enrolment] = relationship(innerjoin=True)


class GradeColumn(Base):
    """A column of an LMS's gradebook, which holds one assignment's totals."""

    __tablename__ = "lti_columns"
    __table_args__ = (UniqueConstraint("lms_course_id", "url"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    lms_course_id: Mapped[int] = owned_by("lti_courses")
    assignment_id: Mapped[int] = owned_by("assignments", index=True)
    # What the LMS's link carries. An assignment's id would not do: a later one can be given it.
    key: Mapped[str] = mapped_column(index=True)
    url: Mapped[str | None]  # None until the LMS has made the column and told us
    created_at: Mapped[datetime] = mapped_column(default=utc_now)

    lms_course: Mapped[LmsCourse] = relationship()
    assignment: Mapped[Assignment] = relationship()


class Score(Base):
    """What one cell of an LMS's gradebook should hold, and whether it does yet."""

    __tablename__ = "lti_scores"
    __table_args__ = (UniqueConstraint("member_id", "column_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int] = owned_by("lti_members")
    column_id: Mapped[int] = owned_by("lti_columns", index=True)
    points: Mapped[float | None]  # None empties the cell
    max_points: Mapped[float]
    submitted_at: Mapped[datetime]
    send_at: Mapped[datetime | None] = mapped_column(index=True)  # None once the LMS has it
    stamped_at: Mapped[datetime | None]  # the timestamp of the last try
    reported_submitted_at: Mapped[datetime | None]  # the latest `submitted_at` that the LMS took
    tries: Mapped[int] = mapped_column(default=0)
    problem: Mapped[str] = mapped_column(default="")

    member: Mapped[Member] = relationship()
    column: Mapped[GradeColumn] = relationship()


class SenderLease(Base):
    """One row, which names the only process that may send scores."""

    __tablename__ = "lti_sender"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    holder: Mapped[str]
    ends_at: Mapped[datetime]
