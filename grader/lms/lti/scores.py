"""Compare today's marks with what each LMS was last told, and queue the differences."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Select, insert, select, update
from sqlalchemy.orm import Session, joinedload

from grader.course.discovery import modules_in
from grader.course.marks import Mark, Marks
from grader.course.models.assignments import Item, Kind
from grader.course.models.base import utc_now
from grader.course.models.lti import GradeColumn, LmsCourse, Member, Score
from grader.course.models.people import Course, Enrolment, Role

# Moodle compares timestamps in whole seconds, and refuses one that is not later than the last.
STAMP_GAP = timedelta(seconds=1)
IS_GRADABLE = (Member.role == Role.STUDENT) & (Enrolment.role == Role.STUDENT) & ~Enrolment.dropped

ATTEMPTS = {each.KIND: each.ATTEMPTS.subquery() for each in modules_in("grader.course.attempts")}


def live_columns() -> Select[GradeColumn]:
    return select(GradeColumn).join(LmsCourse).where(GradeColumn.url.is_not(None))


def gradable(course_id: int) -> Select[Member]:
    return select(Member).join(Enrolment).where(Enrolment.course_id == course_id, IS_GRADABLE)


def reconcile(db: Session, course: Course, enrolment_ids: Collection[int]) -> None:
    """A cell has one row, with its newest value, so an older score can never overtake a newer."""
    columns = db.scalars(live_columns().where(LmsCourse.course_id == course.id)).all()
    theirs = gradable(course.id).where(Member.enrolment_id.in_(enrolment_ids))
    members = db.scalars(theirs.options(joinedload(Member.enrolment))).all()
    if not (columns and members):
        return
    now, marks = utc_now(), Marks(db, course, enrolment_ids)
    items: dict[int, list[Item]] = {}
    for item in marks.policy.items.values():
        items.setdefault(item.assignment_id, []).append(item)
    known = select(
        *(Score.member_id, Score.column_id, Score.id, Score.points, Score.max_points),
        *(Score.stamped_at, Score.submitted_at),
    ).where(Score.member_id.in_([member.id for member in members]))
    cells = {(row.member_id, row.column_id): row for row in db.execute(known)}

    changes = []
    for member in members:
        for column in (each for each in columns if each.lms_course_id == member.lms_course_id):
            parts = items.get(column.assignment_id, [])
            seen = [
                marks.of_item(member.enrolment_id, item).seen_by(member.enrolment, now)
                for item in parts
            ]
            points, max_points = _total(seen), sum(item.weight for item in parts)
            points = points if max_points else None
            cell = cells.get((member.id, column.id))
            was = cell.points if cell else None
            if points != was or (cell and points is not None and max_points != cell.max_points):
                changes.append((member, column, cell, seen, points, max_points))

    arrivals = _arrivals(db, [mark for change in changes for mark in change[3]])
    new, changed = [], []
    for member, column, cell, seen, points, max_points in changes:
        send_at = now if points is not None else None  # a cell that was never sent is empty already
        if cell and cell.stamped_at:
            send_at = max(now, cell.stamped_at + STAMP_GAP)
        values = {
            "points": points,
            "max_points": max_points,
            "submitted_at": _submitted_at(seen, arrivals, now, cell.submitted_at if cell else now),
            "send_at": send_at,
            "tries": 0,
        }
        if cell:
            changed.append(values | {"id": cell.id})
        else:
            new.append(values | {"member_id": member.id, "column_id": column.id})
    if new:
        db.execute(insert(Score), new)
    if changed:
        db.execute(update(Score), changed)


def _total(marks: Sequence[Mark]) -> float | None:
    earned = [mark.points for mark in marks if mark.points is not None]
    return round(sum(earned), 6) if earned else None


def _counted(mark: Mark) -> tuple[Kind, int] | None:
    item = mark.terms.item
    return (item.kind, mark.attempt_id) if item and mark.attempt_id else None


def _arrivals(db: Session, marks: Sequence[Mark]) -> dict[tuple[Kind, int], datetime]:
    counted = set(filter(None, map(_counted, marks)))
    found: dict[tuple[Kind, int], datetime] = {}
    for kind, attempts in ATTEMPTS.items():
        if ids := [attempt_id for its_kind, attempt_id in counted if its_kind is kind]:
            query = select(attempts.c.id, attempts.c.received_at).where(attempts.c.id.in_(ids))
            found |= {(kind, row.id): row.received_at for row in db.execute(query)}
    return found


def _submitted_at(
    marks: Sequence[Mark], arrivals: dict[tuple[Kind, int], datetime], now: datetime, was: datetime
) -> datetime:
    """When the last work that counts arrived. A mark with no work is never late, nor new."""
    times = [arrivals[key] for mark in marks if (key := _counted(mark)) and key in arrivals]
    deadlines = [mark.terms.item.assignment.due_at for mark in marks if mark.terms.item]
    return min(max(times), now) if times else min([was, *filter(None, deadlines)])
