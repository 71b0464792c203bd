"""Users, courses, and who is what in which."""

import secrets
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, utc_now


class Role(StrEnum):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


class User(Base):
    __tablename__ = "users"
    # An erased user's id, which a cookie may still hold, must never pass to someone else.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str | None] = mapped_column(unique=True)  # in lower case; an LMS may give none
    # Whether staff or a sign-in provider stand behind the address. A join code proves none.
    email_vouched: Mapped[bool] = mapped_column(default=False, server_default=false())
    password_hash: Mapped[str | None]
    sign_in_generation: Mapped[int] = mapped_column(default=0)  # raising it ends every sign-in
    is_admin: Mapped[bool] = mapped_column(default=False)
    may_create_courses: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=utc_now)

    @property
    def self_claimed(self) -> bool:
        """Whether the address rests on the user's own word, and so may be someone else's."""
        return self.email is not None and not self.email_vouched


class Course(Base):
    __tablename__ = "courses"

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    zone_name: Mapped[str]
    seed: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))
    join_code: Mapped[str | None] = mapped_column(unique=True)  # None closes the course
    # Whether exercises that are in no assignment stay open once the course has assignments.
    open_practice: Mapped[bool] = mapped_column(default=False)
    # Part of each code that connects an LMS course, so that raising it ends those codes.
    connection_generation: Mapped[int] = mapped_column(default=0)
    synthetic: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=utc_now)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone_name)


class Enrolment(Base):
    __tablename__ = "enrolments"
    __table_args__ = (UniqueConstraint("course_id", "user_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    user_id: Mapped[int] = owned_by("users", index=True)
    role: Mapped[Role]
    section: Mapped[str] = mapped_column(default="")
    student_id: Mapped[str] = mapped_column(default="")  # the university's, as written: "00123"
    lms_id: Mapped[str] = mapped_column(default="", server_default="")  # Canvas's ID column
    dropped: Mapped[bool] = mapped_column(default=False)  # shut out, with the work kept
    last_submitted_at: Mapped[datetime | None]

    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)
    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_staff(self) -> bool:
        return self.role is not Role.STUDENT


class HeldPlace(Base):
    """A place that staff gave to an address while a self-claimed account had it.

    It lets no one in. It becomes an enrolment once the address's owner is known.
    """

    __tablename__ = "held_places"
    __table_args__ = (UniqueConstraint("course_id", "user_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    user_id: Mapped[int] = owned_by("users", index=True)  # the account that claims the address
    name: Mapped[str]
    role: Mapped[Role]
    section: Mapped[str] = mapped_column(default="")
    student_id: Mapped[str] = mapped_column(default="")
    lms_id: Mapped[str] = mapped_column(default="")

    course: Mapped[Course] = relationship()
    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)
