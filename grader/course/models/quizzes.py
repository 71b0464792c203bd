"""A variant that was dealt to a student, and the answers given to it."""

from datetime import datetime, timedelta
from functools import cached_property

import msgspec
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from grader.course.models.base import Base, owned_by, refers_to
from grader.quiz.marking import Mark
from grader.quiz.variants import Variant

# An answer given in the last second still has to cross the network.
GRACE = timedelta(seconds=5)


class SavedAnswer(msgspec.Struct, frozen=True, omit_defaults=True):
    mark: Mark
    response: tuple[str, ...] = ()  # as the form sent it
    given_ms: int = 0  # on the server's clock; of two saves, the one given later stands
    checked: bool = False  # in practice: its solution has been shown, so it can no longer change


class QuizAttempt(Base):
    """Marked at every save, so that it needs no further write to count once its time is up."""

    __tablename__ = "quiz_attempts"
    __table_args__ = (
        # Holds all that marks are made from, so that a class's marks read no variant.
        Index(
            "ix_quiz_attempts_marks",
            *("course_id", "enrolment_id", "quiz_id", "item_id"),
            *("answered_at", "ends_at", "handed_in_at", "fraction", "id"),
        ),
        Index(None, "handed_in_at"),
        Index(None, "enrolment_id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = owned_by("courses")
    enrolment_id: Mapped[int] = owned_by("enrolments")
    quiz_id: Mapped[str]
    item_id: Mapped[int | None] = refers_to("items")  # None for practice, or once it is unassigned
    begun_as_practice: Mapped[bool]  # no other attempt is ever pruned
    started_at: Mapped[datetime]
    answered_at: Mapped[datetime]  # when an answer last changed, which decides lateness
    ends_at: Mapped[datetime | None]
    handed_in_at: Mapped[datetime | None]
    fraction: Mapped[float]  # secret while it runs
    answers_json: Mapped[str]
    variant_json: Mapped[str]

    def is_over(self, now: datetime) -> bool:
        return bool(self.handed_in_at or (self.ends_at and self.ends_at + GRACE <= now))

    def takes_answers(self, arrived_at: datetime) -> bool:
        """Requests can overtake each other, so one that arrived before the end still counts."""
        ends = (self.handed_in_at, self.ends_at and self.ends_at + GRACE)
        return all(arrived_at < end for end in ends if end)

    @property
    def ran_out(self) -> bool:
        """Of one that is over: whether the clock ended it."""
        return bool(self.ends_at and self.ends_at <= (self.handed_in_at or self.ends_at))

    @cached_property
    def variant(self) -> Variant:
        return msgspec.json.decode(self.variant_json, type=Variant)

    @property
    def answers(self) -> dict[str, SavedAnswer]:
        """One for every question, by its id."""
        return decode_answers(self.answers_json)


decode_answers = msgspec.json.Decoder(dict[str, SavedAnswer]).decode
