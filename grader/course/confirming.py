"""Ask before a change that has a cost which staff may not have meant."""

import hashlib
from collections.abc import Sequence

from sqlalchemy.orm import Session

from grader.course.contents import Contents
from grader.course.errors import Refused
from grader.course.models.assignments import Kind
from grader.course.models.people import Course
from grader.course.moves import Move
from grader.course.quizzes.timing import move_ends
from grader.judge.show import counted


class NeedsConfirming(Refused):
    def __init__(self, token: str, warnings: Sequence[str], falls: Sequence[Move]) -> None:
        super().__init__("Nothing is saved yet.")
        self.token, self.warnings, self.falls = token, warnings, falls


def confirm(
    db: Session, change: object, accepted: str, warnings: Sequence[str], falls: Sequence[Move] = ()
) -> None:
    """Rolls back and raises NeedsConfirming, unless `accepted` is the token of this change."""
    token = hashlib.sha256(repr(change).encode()).hexdigest()[:16]
    if (warnings or falls) and accepted != token:
        db.rollback()
        raise NeedsConfirming(token, warnings, falls)


def retime_attempts(db: Session, course: Course, contents: Contents) -> list[str]:
    """Call after a change of terms. Returns a warning for each quiz that it cuts short."""
    return [
        f"This would cut short {counted(count, 'running attempt')} at "
        f"{contents.title((Kind.QUIZ, quiz_id))}. An attempt that has ended cannot be reopened."
        for quiz_id, count in move_ends(db, course).items()
    ]
