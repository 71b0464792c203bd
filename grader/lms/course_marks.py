"""Enter a course's marks in the gradebook file that its teacher downloaded from the LMS."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.errors import Refused
from grader.course.gradebook import Cell
from grader.course.gradebook import Gradebook as CourseGradebook
from grader.lms.enrolled import match_enrolled
from grader.lms.filling import Filled, Filling
from grader.lms.gradebook import read_gradebook
from grader.lms.sheet import Column, GradebookError, Points, label
from grader.report.graded import Author


class Source(NamedTuple):
    """What may be entered in a column."""

    title: str
    out_of: float
    cells: list[Cell]  # one for each student


class Entered(NamedTuple):
    column: Column
    source: Source
    filled: Filled
    without_work: int
    waiting: list[str]  # names


class Transfer:
    """Raises Refused if the file is no gradebook, or is not this class's."""

    def __init__(self, marks: CourseGradebook, data: bytes) -> None:
        self._data = data
        students = self._students = [row.student for row in marks.rows]
        self._authors = [
            Author("", student.student_id, student.user.name, student.user.email or "")
            for student in students
        ]
        try:
            self.file = read_gradebook(data)
            self.columns = [each for each in self.file.columns if isinstance(each.points, Points)]
            if not self.columns:  # asking for one gives the reason
                self.file.column(self.file.columns[0].header if self.file.columns else None)
        except GradebookError as error:
            raise Refused(f"That file cannot be used. {error}") from error
        self.matching = match_enrolled(self.file, students)
        if not self.matching.rows:
            raise Refused(
                "None of that file's students is in this course, by email address, id or name. "
                "Download it from the same course, with anonymous grading turned off."
            )
        self.sources = _sources(marks)

    @property
    def unmatched(self) -> list[str]:
        """Students of the course who have no row."""
        authors = [self._authors[place] for place in self.matching.unmatched]
        return [f"{each.name} ({each.student or each.email})" for each in authors]

    @property
    def unproven(self) -> list[str]:
        """Students who were matched by nothing but what they typed themselves."""
        matched = (self._students[place] for place in sorted(self.matching.rows))
        return [
            f"{each.user.name} ({each.user.email})"
            for each in matched
            if each.user.self_claimed and not (each.student_id or each.lms_id)
        ]

    @property
    def strangers(self) -> list[str]:
        """Rows that are nobody's in the course."""
        claimed = {person for (person,) in self.matching.rows.values()}
        return [each.name or each.lms_id for each in self.file.people if each not in claimed]

    def suggested(self) -> dict[int, str]:
        """A source for each column that has the very title of one, by the column's place."""
        titles = [label(source.title) for source in self.sources.values()]
        by_title = dict(zip(titles, self.sources, strict=True))
        return {
            column.place: by_title[title]
            for column in self.columns
            if column.aliases and titles.count(title := label(column.aliases[0])) == 1
        }

    def fill(self, chosen: Mapping[int, str], *, zero_missing: bool) -> tuple[bytes, list[Entered]]:
        """A mark that may still change is left out, and a cell with no mark is left as it was."""
        data, account = self._data, []
        for column in self.columns:
            if source := self.sources.get(chosen.get(column.place, "")):
                try:
                    filling = Filling(
                        read_gradebook(data), column.header, self._authors, self.matching
                    )
                except GradebookError as error:
                    raise Refused(f"That file cannot be used. {error}") from error
                account.append(self._enter(filling, source, zero_missing=zero_missing))
                data = account[-1].filled.data
        return data, account

    def _enter(self, filling: Filling, source: Source, *, zero_missing: bool) -> Entered:
        shares: list[float | None] = []
        waiting, without_work = [], 0
        for place, cell in enumerate(source.cells):
            missing = cell.points is None and not zero_missing
            shares.append(None if cell.waiting or missing else (cell.points or 0) / source.out_of)
            if place in self.matching.rows:
                waiting += [self._authors[place].name] * bool(cell.waiting)
                without_work += missing and not cell.waiting
        filled = filling.fill(shares)
        marked = {self._authors[place] for place in self.matching.rows if shares[place] is not None}
        kept = [(author, why) for author, why in filled.not_entered if author in marked]
        return Entered(
            filling.column, source, filled._replace(not_entered=kept), without_work, waiting
        )


def _sources(marks: CourseGradebook) -> dict[str, Source]:
    """By a key that stays the same if assignments are added between the preview and the file."""
    sources = {
        str(column.assignment_id or ":".join(*column.weights)): Source(
            column.title, column.out_of, [row.cells[at] for row in marks.rows]
        )
        for at, column in enumerate(marks.columns)
    }
    sources["total"] = Source("Course total", marks.out_of, [row.total for row in marks.rows])
    return {key: source for key, source in sources.items() if source.out_of}
