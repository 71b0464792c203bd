"""Enter a class's totals in one column of a gradebook, and say what was and was not done."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.lms.matching import Matching, match_students
from grader.lms.sheet import Gradebook, GradebookError, Person, read_points
from grader.report.graded import Author

_KEPT_CELLS = {"EX": "excused", "N/A": "not assigned"}


class Filled(NamedTuple):
    data: bytes
    entered: int  # how many rows got a mark
    not_entered: list[tuple[Author, str]]  # and why
    replaced: list[tuple[Person, str, str]]  # the mark that was there, and the new one
    without_work: list[Person]  # their cells are as they were


class Filling:
    """Made before grading, so that a wrong file or column costs no wait. Raises GradebookError."""

    def __init__(
        self,
        gradebook: Gradebook,
        column: str | None,
        authors: Sequence[Author],
        matching: Matching | None = None,
    ) -> None:
        self.gradebook = gradebook
        self.column = gradebook.column(column)
        self.matching = matching or match_students(gradebook, authors)
        self._authors = authors
        if authors and not self.matching.rows:
            person = gradebook.people[0]
            raise GradebookError(
                f"None of its students matches a submission. The first submission is from "
                f"{authors[0].label}, and the first row is for {person.name} ({person.lms_id}). "
                "Check that both downloads are for the same course and assignment, or name each "
                "file after the student's id, login or email address."
            )

    def fill(self, shares: Sequence[float | None]) -> Filled:
        """Each author's share of full marks, or None for work that was not graded."""
        marks: dict[Person, float] = {}
        not_entered, replaced = [], []
        for place, (author, share) in enumerate(zip(self._authors, shares, strict=True)):
            if share is None or place in self.matching.unmatched:
                not_entered.append((author, self.matching.unmatched.get(place, "not graded")))
                continue
            for person in self.matching.rows[place]:
                old, new = self.gradebook.cell(person, self.column), self.column.cell(share)
                if why := _KEPT_CELLS.get(old.upper()):
                    not_entered.append((author, f"{why} ({old}) in the gradebook"))
                    continue
                marks[person] = share
                if old and _value(old) != _value(new):
                    replaced.append((person, old, new))
        claimed = {person for people in self.matching.rows.values() for person in people}
        others = [person for person in self.gradebook.people if person not in claimed]
        data = self.gradebook.filled(self.column, marks)
        return Filled(data, len(marks), not_entered, replaced, others)


def _value(cell: str) -> float | None:
    points = read_points(cell)
    return points.value if points else None
