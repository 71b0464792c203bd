"""The part of a course that a page of the dashboard is about."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session

from grader.course.contents import contents_of
from grader.course.errors import NotFound
from grader.course.models.assignments import Kind
from grader.course.models.people import Course, Enrolment, Role, User
from grader.course.models.submissions import Submission
from grader.course.terms import Policy
from grader.judge.catalog import Catalog
from grader.judge.exercise import Exercise


class Content(NamedTuple):
    kind: Kind
    id: str
    title: str


class Student(NamedTuple):
    """Far quicker to read by the thousand than an enrolment with its user."""

    id: int  # the enrolment's
    name: str
    email: str | None
    student_id: str
    section: str


class Scope:
    """Students who are neither staff nor dropped, and content that is offered to them."""

    def __init__(
        self,
        db: Session,
        catalog: Catalog,
        course: Course,
        section: str = "",
        assignment_id: int | None = None,
    ) -> None:
        self.db, self.course, self.section = db, course, section
        self.policy = Policy(db, course, ())
        self._catalog = catalog
        self.assignment = next((a for a in self.policy.assignments if a.id == assignment_id), None)
        if assignment_id is not None and self.assignment is None:
            raise NotFound("This course has no such assignment.")

    @cached_property
    def contents(self) -> list[Content]:
        """Assigned ones first, as they fall due, then practice in teaching order."""
        installed = contents_of(self._catalog)
        known = installed.in_teaching_order
        items = self.policy.items
        if self.assignment:
            keys = [key for key, item in items.items() if item.assignment is self.assignment]
        else:
            shipped = filter(installed.is_shipped, known)
            offered = [key for key in shipped if self.policy.terms(None, key[1], key[0]).offered]
            keys = list(dict.fromkeys([*items, *offered]))
        return [Content(*key, known[key].title) for key in keys if key in known]

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        ids = [each.id for each in self.contents if each.kind is Kind.EXERCISE]
        return {each: self._catalog.exercise(each) for each in ids}

    @property
    def student_ids(self) -> Select[int]:
        return select(Enrolment.id).where(*self._in_section).correlate(None)

    def submissions(self, exercise_id: str | None = None) -> list[ColumnElement[bool]]:
        """Conditions for these students' submissions: to one exercise, the assignment, or all."""
        ours = [
            Submission.course_id == self.course.id,
            Submission.enrolment_id.in_(self.student_ids),
        ]
        if exercise_id:
            return [*ours, Submission.exercise_id == exercise_id]
        return [*ours, Submission.exercise_id.in_(self.exercises)] if self.assignment else ours

    @cached_property
    def size(self) -> int:
        return self.db.scalar(select(func.count(Enrolment.id)).where(*self._in_section)) or 0

    @cached_property
    def sections(self) -> Sequence[str]:
        query = select(Enrolment.section).where(*self._in_class, Enrolment.section != "")
        return self.db.scalars(query.distinct().order_by(Enrolment.section)).all()

    def students(self, ids: Collection[int] | None = None) -> dict[int, Student]:
        """By enrolment, in the order of their names."""
        query = (
            select(Enrolment.id, User.name, User.email, Enrolment.student_id, Enrolment.section)
            .join(User)
            .where(*self._in_section)
            .order_by(func.lower(User.name), Enrolment.id)
        )
        if ids is not None:
            query = query.where(Enrolment.id.in_(ids))
        return {row[0]: Student(*row) for row in self.db.connection().execute(query)}

    @property
    def _in_class(self) -> list[ColumnElement[bool]]:
        in_course = Enrolment.course_id == self.course.id
        return [in_course, Enrolment.role == Role.STUDENT, ~Enrolment.dropped]

    @property
    def _in_section(self) -> list[ColumnElement[bool]]:
        return self._in_class + ([Enrolment.section == self.section] if self.section else [])
