"""Students by assignments, with totals, as a table and as CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course import courses
from grader.course.contents import Contents, Key, key_of
from grader.course.discovery import modules_in
from grader.course.marks import Marks
from grader.course.models.people import Course, Enrolment, HeldPlace, Role
from grader.course.models.submissions import State, Submission
from grader.course.terms import Policy
from grader.judge.show import counted
from grader.report.text import points, spreadsheet_cell

PRACTICE_POINTS = 100


@dataclass(frozen=True)
class Column:
    title: str
    weights: dict[Key, float]
    assignment_id: int | None = None

    @cached_property
    def out_of(self) -> float:
        return sum(self.weights.values())


class Cell(NamedTuple):
    points: float | None  # None where no work counts
    waiting: int  # attempts that have no score yet
    late: bool
    overridden: bool


class Row(NamedTuple):
    student: Enrolment
    cells: list[Cell]
    total: Cell


class Gradebook:
    """Of these students, or of all who are enrolled. It is for staff: nothing is withheld.

    It has a column for each assignment or, `by_item`, for each of their exercises and quizzes. A
    course with no assignments has one for everything that a student has practised.
    """

    def __init__(
        self,
        db: Session,
        course: Course,
        contents: Contents,
        students: Sequence[Enrolment] | None = None,
        *,
        by_item: bool = False,
    ) -> None:
        marks = Marks(db, course, None if students is None else [each.id for each in students])
        self.is_practice = not marks.policy.items
        if self.is_practice:
            self.columns = _practice_columns(db, course, contents)
        else:
            self.columns = _assigned_columns(marks.policy, contents, by_item=by_item)
        self.out_of = sum(column.out_of for column in self.columns)
        self.rows = []
        for student in courses.students(db, course) if students is None else students:
            cells = [_cell(marks, student.id, column) for column in self.columns]
            self.rows.append(Row(student, cells, _sum(cells)))

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        titles = [f"{column.title} (out of {points(column.out_of)})" for column in self.columns]
        ending = ["total", "out_of", "percent", "waiting", "email_confirmed"]
        writer.writerow(["name", "email", "id", "section", *_distinct(titles), *ending])
        for student, cells, total in self.rows:
            who = student.user.name, student.user.email or "", student.student_id, student.section
            earned = total.points or 0
            percent = 100 * earned / self.out_of if self.out_of else None
            numbers = [*(cell.points for cell in cells), earned, self.out_of, percent]
            written = ["" if each is None else points(each) for each in numbers]
            confirmed = "yes" if student.user.email_vouched else "no"
            writer.writerow([*map(spreadsheet_cell, who), *written, total.waiting, confirmed])
        return text.getvalue()


def cautions(db: Session, course: Course) -> list[str]:
    """Why the marks are not final yet, if they are not."""
    students = select(Enrolment.id).filter_by(course_id=course.id, role=Role.STUDENT, dropped=False)
    waiting = 0
    for source in modules_in("grader.course.attempts"):
        each = source.ATTEMPTS.subquery().c
        unmarked = [each.course_id == course.id, each.fraction.is_(None)]
        query = select(func.count()).where(*unmarked, each.enrolment_id.in_(students))
        waiting += db.scalar(query) or 0
    failed = db.scalar(
        select(func.count())
        .where(Submission.course_id == course.id, Submission.state == State.FAILED)
        .where(Submission.enrolment_id.in_(students))
    )
    reasons = {
        "still waiting to be graded, or under way in a quiz": waiting,
        "left ungraded by a fault of the grader's, until the service restarts": failed,
    }
    said = [
        f"Marks may change: {counted(count, 'attempt')} {'is' if count == 1 else 'are'} {reason}."
        for reason, count in reasons.items()
        if count
    ]
    if held := db.scalar(select(func.count()).where(HeldPlace.course_id == course.id)):
        said.append(
            f"People shows {counted(held, 'place')} held for an address that was registered with "
            "a join code. Marks under such an address may be someone else's."
        )
    return said


def _assigned_columns(policy: Policy, contents: Contents, *, by_item: bool) -> list[Column]:
    items = policy.items.values()
    if by_item:
        return [
            Column(f"{each.assignment.title}: {contents.title(key)}", {key: each.weight})
            for key, each in policy.items.items()
        ]
    return [
        Column(assignment.title, weights, assignment.id)
        for assignment in policy.assignments
        if (weights := {key_of(i): i.weight for i in items if i.assignment_id == assignment.id})
    ]


def _practice_columns(db: Session, course: Course, contents: Contents) -> list[Column]:
    students = select(Enrolment.id).filter_by(course_id=course.id, role=Role.STUDENT)
    tried: set[Key] = set()
    for source in modules_in("grader.course.attempts"):
        each = source.ATTEMPTS.subquery().c
        wanted = each.course_id == course.id, each.enrolment_id.in_(students)
        found = db.scalars(select(each.content_id).where(*wanted).distinct())
        tried |= {(source.KIND, content_id) for content_id in found}
    known = contents.in_teaching_order
    keys = [*(key for key in known if key in tried), *sorted(tried - known.keys())]
    return [Column(contents.title(key), {key: PRACTICE_POINTS}) for key in keys]


def _cell(marks: Marks, student_id: int, column: Column) -> Cell:
    parts = []
    for (kind, content_id), weight in column.weights.items():
        mark = marks.of(student_id, content_id, kind)
        earned = None if mark.fraction is None else mark.fraction * weight
        parts.append((earned, mark.waiting, mark.days_late > 0, mark.overridden))
    return _sum(parts)


def _sum(cells: Sequence[tuple[float | None, int, bool, bool]]) -> Cell:
    total, waiting, late, overridden = None, 0, False, False
    for earned, its_waiting, is_late, is_overridden in cells:
        if earned is not None:
            total = earned if total is None else total + earned
        waiting += its_waiting
        late |= is_late
        overridden |= is_overridden
    return Cell(total and round(total, 6), waiting, late, overridden)


def _distinct(titles: list[str]) -> list[str]:
    """A script that reads columns by their names would lose one of two that are equal."""
    return [
        spreadsheet_cell(f"{title} {seen + 1}" if (seen := titles[:at].count(title)) else title)
        for at, title in enumerate(titles)
    ]
