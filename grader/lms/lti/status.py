"""What an instructor sees of the scores that the LMS is owed."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Select, func, select, update
from sqlalchemy.orm import Session, contains_eager, joinedload

from grader.course import audit_log
from grader.course.models.assignments import Assignment
from grader.course.models.base import utc_now
from grader.course.models.lti import GradeColumn, LmsCourse, Member, Score
from grader.course.models.people import Course, User
from grader.course.terms import Policy
from grader.lms.lti.delivery import UNSENT


class ColumnStatus(NamedTuple):
    assignment: Assignment
    column: GradeColumn | None  # None if no link to the assignment was ever chosen
    sent: int
    unsent: int


def of_columns(db: Session, course: Course) -> list[ColumnStatus]:
    """Every assignment. A choice that made no column is left out if another did."""
    query = select(GradeColumn).join(LmsCourse).where(LmsCourse.course_id == course.id)
    columns = db.scalars(query.options(contains_eager(GradeColumn.lms_course))).all()
    delivered = select(Score).where(
        Score.column_id.in_([each.id for each in columns]),
        Score.send_at.is_(None),
        Score.points.is_not(None),
    )
    sent, waiting = _per_column(db, delivered), _per_column(db, _unsent(course))
    rows = []
    for assignment in Policy(db, course, []).assignments:
        its = [each for each in columns if each.assignment_id == assignment.id]
        for column in [each for each in its if each.url] or its[-1:]:
            rows.append(
                ColumnStatus(assignment, column, sent.get(column.id, 0), waiting.get(column.id, 0))
            )
        if not its:
            rows.append(ColumnStatus(assignment, None, 0, 0))
    return rows


def count_unsent(db: Session, course: Course, *, failing: bool = False) -> int:
    query = _unsent(course).where(Score.problem != "") if failing else _unsent(course)
    return db.scalar(query.with_only_columns(func.count(Score.id))) or 0


def unsent(db: Session, course: Course, offset: int, limit: int) -> Sequence[Score]:
    """Those that have failed come first."""
    query = _unsent(course).options(
        contains_eager(Score.member).joinedload(Member.enrolment),
        contains_eager(Score.column).options(joinedload(GradeColumn.assignment)),
    )
    query = query.order_by(Score.problem == "", Score.id)
    return db.scalars(query.offset(offset).limit(limit)).all()


def send_again(db: Session, course: Course, by: User, *, everything: bool) -> None:
    """End the pauses. With `everything`, also repeat what the LMS already took."""
    ours = select(GradeColumn.id).join(LmsCourse).where(LmsCourse.course_id == course.id)
    chosen = update(Score).where(Score.column_id.in_(ours))
    if everything:
        audit_log.record(db, course, by, "Sent every score to the LMS again.")
        chosen = chosen.where(Score.points.is_not(None) | Score.send_at.is_not(None))
    else:
        chosen = chosen.where(Score.send_at.is_not(None))
    db.connection().execute(chosen.values(send_at=utc_now(), tries=0))


def _unsent(course: Course) -> Select[Score]:
    return UNSENT.where(LmsCourse.course_id == course.id)


def _per_column(db: Session, scores: Select[Score]) -> dict[int, int]:
    counts = scores.with_only_columns(Score.column_id, func.count()).group_by(Score.column_id)
    return {row[0]: row[1] for row in db.execute(counts)}
