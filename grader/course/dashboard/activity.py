"""When the class works, and who has not begun."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import case, func, select

from grader.course.dashboard.scope import Scope
from grader.course.discovery import modules_in
from grader.course.models.assignments import Assignment
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission

DAYS = 14


class Idle(NamedTuple):
    assignment: Assignment | None  # None for the course as a whole
    enrolment_ids: Sequence[int]


def submissions_by_day(
    scope: Scope, now: datetime, exercise_id: str | None = None
) -> dict[date, int]:
    """On the course's calendar, up to today or to the last day that the assignment took work."""
    zone = scope.course.zone
    end = min(now, (scope.assignment and _closes_at(scope.assignment)) or now)
    days = [end.astimezone(zone).date() - timedelta(days=back) for back in range(-1, DAYS)]
    after_last, *starts = [datetime.combine(day, time(), zone) for day in days]
    days_back = case(*((Submission.received_at >= at, back) for back, at in enumerate(starts)))
    recent = (
        select(days_back.label("back"))
        .where(*scope.submissions(exercise_id))
        .where(Submission.received_at >= starts[-1], Submission.received_at < after_last)
        .subquery()
    )
    counts = dict(scope.db.execute(select(recent.c.back, func.count()).group_by("back")).all())
    return {days[back + 1]: counts.get(back, 0) for back in reversed(range(DAYS))}


def not_started(scope: Scope, now: datetime) -> list[Idle]:
    """For the chosen assignment, or each that still takes work, or else for the whole course."""
    taking_work = [
        each
        for each in scope.policy.assignments
        if (each.opens_at or now) <= now <= (_closes_at(each) or now)
    ]
    chosen = [scope.assignment] if scope.assignment else taking_work
    return [_idle(scope, each) for each in chosen] or [_idle(scope, None)]


def _idle(scope: Scope, assignment: Assignment | None) -> Idle:
    query = scope.student_ids
    items = [item for item in scope.policy.items.values() if item.assignment is assignment]
    for source in modules_in("grader.course.attempts"):
        each = source.ATTEMPTS.subquery().c
        own = select(each.id).where(each.course_id == scope.course.id)
        own = own.where(each.enrolment_id == Enrolment.id)
        if assignment:
            ids = [item.content_id for item in items if item.kind is source.KIND]
            if not ids:
                continue
            own = own.where(each.content_id.in_(ids))
            if not scope.policy.terms(None, ids[0], source.KIND).counts_practice:
                own = own.where(each.item_id.is_not(None))
        query = query.where(~own.exists())
    return Idle(assignment, scope.db.scalars(query).all())


def _closes_at(assignment: Assignment) -> datetime | None:
    return assignment.due_at and assignment.due_at + timedelta(days=assignment.late_days)
