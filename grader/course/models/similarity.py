"""What the similarity check keeps. All of it can be worked out again from the submissions."""

from datetime import datetime

from sqlalchemy import JSON, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, utc_now
from grader.course.models.submissions import Submission

MarkedLines = dict[str, list[int]]  # line numbers, by file name


class SimilarityCheck(Base):
    """A course's latest check."""

    __tablename__ = "similarity_checks"
    __table_args__ = (Index(None, "course_id", unique=True),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    running_until: Mapped[datetime | None]  # a lease, renewed while it runs
    checked_at: Mapped[datetime | None]  # when the last one to finish began
    compared: Mapped[int] = mapped_column(default=0)
    unreadable: Mapped[int] = mapped_column(default=0)

    @property
    def is_running(self) -> bool:
        return self.running_until is not None and self.running_until > utc_now()


class Fingerprint(Base):
    __tablename__ = "fingerprints"
    __table_args__ = (Index(None, "submission_id", unique=True),)

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = owned_by("submissions")
    scheme: Mapped[str]  # one made under another scheme is made again
    statements_json: Mapped[str]


class SimilarPair(Base):
    """A submission beside another student's, or beside one of the exercise's solutions."""

    __tablename__ = "similar_pairs"
    __table_args__ = (Index(None, "course_id", "exercise_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    exercise_id: Mapped[str]
    submission_id: Mapped[int] = owned_by("submissions", index=True)
    other_id: Mapped[int | None] = owned_by("submissions", index=True)
    share: Mapped[float]
    statements: Mapped[int]
    lines: Mapped[MarkedLines] = mapped_column(JSON)
    other_lines: Mapped[MarkedLines] = mapped_column(JSON)
    solution: Mapped[dict[str, str]] = mapped_column(JSON)  # its text when compared, by its name

    submission: Mapped[Submission] = relationship(foreign_keys=submission_id)
    other: Mapped[Submission | None] = relationship(foreign_keys=other_id)
