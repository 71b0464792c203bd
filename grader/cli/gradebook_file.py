"""The gradebook that `grader grade` fills in: checked before grading, and written after it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.cli.app import Refusal
from grader.cli.terminal import heading, paragraph
from grader.judge.show import counted
from grader.lms.filling import Filled, Filling
from grader.lms.gradebook import MAX_BYTES, read_gradebook
from grader.lms.sheet import GradebookError
from grader.report.assignment import Assignment
from grader.report.graded import Author
from grader.report.summary import ClassSummary
from grader.report.text import one_line, points
from grader.sandbox.replies import printable

_MOST_NAMES = 10


class GradebookFile:
    def __init__(
        self, file: Path, column: str | None, target: Path | None, authors: Sequence[Author]
    ) -> None:
        self._target = target or file.with_name(f"{file.stem}-filled.csv")
        try:
            with file.open("rb") as stream:
                self._filling = Filling(read_gradebook(stream.read(MAX_BYTES + 1)), column, authors)
        except GradebookError as error:
            raise Refusal(printable(f"{file}: {error}")) from error
        if not os.access(self._target if self._target.exists() else self._target.parent, os.W_OK):
            raise Refusal(f"{self._target} cannot be written. Choose another file with --filled.")
        self._named = {
            authors[place]: replace(authors[place], name=people[0].name)
            for place, people in self._filling.matching.rows.items()
            if not authors[place].name
        }

    def named(self, author: Author) -> Author:
        """A Canvas archive gives ids alone, and its gradebook the names."""
        return self._named.get(author, author)

    def write(self, summary: ClassSummary) -> list[str]:
        """Returns what to tell the teacher."""
        most = summary.assignment.max_score
        shares = [None if each.score is None else each.score / most for each in summary.totals]
        filled = self._filling.fill(shares)
        self._target.write_bytes(filled.data)
        return list(self._account(filled, most))

    def _account(self, filled: Filled, most: float) -> Iterator[str]:
        filling = self._filling
        yield heading(f"{filling.gradebook.lms} gradebook: {self._target}")
        yield paragraph(
            f"Entered {counted(filled.entered, 'mark')} under {filling.column.header!r}, matched "
            f"by {filling.matching.by}. A total of {points(most)} is entered as "
            f"{filling.column.cell(1)}."
        )
        for author, why in filled.not_entered:
            yield one_line(f"  Not entered: {author.label}: {why}.")
        for person, old, new in filled.replaced:
            yield one_line(f"  Changed: {person.name or person.lms_id}: from {old} to {new}.")
        if others := [person.name or person.lms_id for person in filled.without_work]:
            more = f"; and {len(others) - _MOST_NAMES:,} more" if others[_MOST_NAMES:] else ""
            yield paragraph(
                f"Left as they were, for want of a submission: {'; '.join(others[:_MOST_NAMES])}"
                f"{more}."
            )


def require_clear(assignment: Assignment) -> None:
    """Marks are uploaded without a second look, so they rest on no guess."""
    if assignment.exercises and not assignment.doubtful:
        return
    found = ", ".join(f"{each} in {number:,}" for each, number in assignment.defined_by.items())
    raise Refusal(
        f"The submissions do not show which exercises were set: found {found or 'none'}. "
        "Name each exercise that counts toward the gradebook with -e."
    )
