"""When the class works, and who has not begun."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import func, select

from grader.course.dashboard.scope import Scope
from grader.course.discovery import modules_in
from grader.course.models.assignments import Assignment
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission
from grader.course.terms import terms_of

DAYS = 14


class Idle(NamedTuple):
    assignment: Assignment | None  # None for the course as a whole
    enrolment_ids: Sequence[int]


def submissions_by_day(
    scope: Scope, now: datetime, exercise_id: str | None = None
) -> dict[date, int]:
    """On the course's calendar, up to today or to the last day that the assignment took work."""
    zone = scope.course.zone
    closes_at = terms_of(scope.assignment, zone).closes_at if scope.assignment else None
    end = min(now, closes_at - timedelta(seconds=1)) if closes_at else now
    days = [end.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(1 - DAYS, 2)]
    midnights = [datetime.combine(day, time(), zone) for day in days]
    query = select(*(func.count().filter(Submission.received_at >= each) for each in midnights))
    query = query.where(Submission.received_at >= midnights[0])
    if exercise_id or scope.assignment:
        query = query.where(*scope.submissions(exercise_id))
    else:  # with the course unnamed, the index by student and time is used
        query = query.where(Submission.enrolment_id.in_(scope.student_ids))
    since = pairwise(scope.db.execute(query).one())
    return {day: total - later for day, (total, later) in zip(days[:-1], since, strict=True)}


def not_started(scope: Scope, now: datetime) -> list[Idle]:
    """For the chosen assignment, or each that still takes work, or else for the whole course."""
    taking_work = [
        each
        for each in scope.policy.assignments
        if (each.opens_at or now) <= now and not terms_of(each, scope.course.zone).is_closed(now)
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
