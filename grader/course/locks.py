"""Make two requests take turns, so that a double click finds what the first click made."""

from sqlalchemy import update
from sqlalchemy.orm import Session

from grader.course.models.people import Course, Enrolment


def lock(db: Session, row: Course | Enrolment) -> None:
    """Until the transaction ends."""
    column = Course.slug if isinstance(row, Course) else Enrolment.section
    db.connection().execute(update(type(row)).filter_by(id=row.id).values({column: column}))
