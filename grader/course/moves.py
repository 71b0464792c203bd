"""Whose marks a change would move."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.course.contents import Key
from grader.course.marks import Marks
from grader.course.models.people import Enrolment

Fractions = dict[tuple[int, Key], float | None]


class Move(NamedTuple):
    """Plain values, which outlive the rollback of a change that was only tried."""

    enrolment_id: int
    name: str
    key: Key
    before: float | None
    after: float | None

    @property
    def change(self) -> float:
        return (self.after or 0) - (self.before or 0)

    @property
    def in_words(self) -> str:
        return f"from {100 * (self.before or 0):.4g}% to {100 * (self.after or 0):.4g}%"


def fractions(marks: Marks, students: Sequence[Enrolment], keys: Collection[Key]) -> Fractions:
    return {
        (student.id, key): marks.of(student.id, key[1], key[0]).fraction
        for student in students
        for key in keys
    }


def between(before: Fractions, after: Fractions, students: Sequence[Enrolment]) -> list[Move]:
    """The greatest fall first. A mark that `after` lacks is gone."""
    names = {student.id: student.user.name for student in students}
    moves = [
        Move(enrolment_id, names[enrolment_id], key, was, after.get((enrolment_id, key)))
        for (enrolment_id, key), was in before.items()
    ]
    return sorted((move for move in moves if abs(move.change) > 1e-9), key=lambda move: move.change)
