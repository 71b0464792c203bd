"""Find a row by an id that a request gave, within its course alone."""

from typing import TypeVar

from sqlalchemy.orm import Session

from grader.course.errors import NotFound
from grader.course.models.assignments import Assignment, Item
from grader.course.models.people import Course
from grader.course.models.submissions import Regrade

_Row = TypeVar("_Row", Assignment, Item, Regrade)


def row_in(db: Session, course: Course, model: type[_Row], row_id: int) -> _Row:
    row = db.get(model, row_id)
    if row is None or row.course_id != course.id:
        raise NotFound
    return row
