"""Notice cheaply whose marks may have moved, so that the whole class is seldom worked out."""

import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from sqlalchemy import Subquery, func, null, select
from sqlalchemy.orm import Session

from grader.course.models.assignments import Assignment, Extension
from grader.course.models.audit_log import AuditEntry
from grader.course.models.base import utc_now
from grader.course.models.lti import LmsCourse, Member
from grader.course.models.people import Course
from grader.course.models.submissions import Regrade
from grader.course.terms import terms_of
from grader.lms.lti import scores
from grader.lms.lti.batches import batches

_SWEEP_SECONDS = 900  # everyone is looked at this often, in case a change left no other trace
_STUDENTS_AT_ONCE = 100
# Rows may be committed out of the order of their ids and times, so each look overlaps the last.
_ID_OVERLAP = 200
_TIME_OVERLAP = timedelta(seconds=30)

_Whose = tuple[int, int | None]  # a course, and one enrolment or None for all
_AUDIT_ENTRIES = select(
    AuditEntry.id, AuditEntry.course_id, AuditEntry.enrolment_id, AuditEntry.id.label("fraction")
).subquery()


class _Tail:
    """The rows of a table that have appeared, or got their fraction, since the last look."""

    def __init__(self, db: Session, rows: Subquery) -> None:
        self._id = rows.c.id
        self._query = select(rows.c.id, rows.c.course_id, rows.c.enrolment_id, rows.c.fraction)
        self._newest = db.scalar(select(func.max(rows.c.id))) or 0
        self._unmarked = set(db.scalars(select(rows.c.id).where(rows.c.fraction.is_(None))))
        self._seen: set[int] = set()
        self.read(db)

    def read(self, db: Session) -> set[_Whose]:
        floor = self._newest - _ID_OVERLAP
        rows = list(db.execute(self._query.where(self._id > floor)))
        for ids in batches((each for each in self._unmarked if each <= floor), 1000):
            rows += db.execute(self._query.where(self._id.in_(ids)))
        self._newest = max([self._newest, *(row.id for row in rows)])
        self._unmarked = {row.id for row in rows if row.fraction is None}
        fresh = [row for row in rows if row.fraction is not None and row.id not in self._seen]
        self._seen = {row.id for row in rows} - self._unmarked
        return {(row.course_id, row.enrolment_id) for row in fresh}


class Changes:
    """Holds nothing that must last: a new one begins by looking at everyone."""

    def __init__(self, db: Session) -> None:
        self._tails = [_Tail(db, rows) for rows in (*scores.ATTEMPTS.values(), _AUDIT_ENTRIES)]
        self._looked_at, self._sweep_at = utc_now(), 0.0
        self._moments: set[tuple[Any, ...]] = set()
        self._urgent: dict[int, set[int]] = defaultdict(set)
        self._sweeping: dict[int, set[int]] = defaultdict(set)

    def look(self, db: Session) -> None:
        linked = set(db.scalars(scores.live_columns().with_only_columns(LmsCourse.course_id)))
        moved = self._timed(db, linked).union(*(tail.read(db) for tail in self._tails))
        if time.monotonic() >= self._sweep_at:
            self._sweep_at = time.monotonic() + _SWEEP_SECONDS
            moved |= {(course_id, None) for course_id in linked}
        for course_id, enrolment_id in moved:
            if course_id in linked and enrolment_id:
                self._urgent[course_id].add(enrolment_id)
            elif course_id in linked:
                everyone = scores.gradable(course_id).with_only_columns(Member.enrolment_id)
                self._sweeping[course_id].update(db.scalars(everyone))

    def take(self) -> tuple[int, list[int]] | None:
        """A course, and some of its enrolments. Those who have just handed in come first."""
        for waiting in (self._urgent, self._sweeping):
            for course_id in list(waiting):
                left = waiting.pop(course_id)
                some = list(islice(left, _STUDENTS_AT_ONCE))
                left.difference_update(some)
                if left:
                    waiting[course_id] = left  # behind the other courses
                if some:
                    return course_id, some
        return None

    def _timed(self, db: Session, linked: set[int]) -> set[_Whose]:
        """Scores whose withholding has just ended, and regrades that have just been applied."""
        since, self._looked_at = self._looked_at - _TIME_OVERLAP, utc_now()
        regrades = select(Regrade.course_id, null(), Regrade.applied_at)
        applied = db.execute(regrades.where(Regrade.applied_at >= since))
        released = (each for each in _releases(db, linked, since) if each[2] <= self._looked_at)
        moments: set[tuple[Any, ...]] = {*map(tuple, applied), *released}
        fresh, self._moments = moments - self._moments, moments
        return {(each[0], each[1]) for each in fresh}


def _releases(
    db: Session, course_ids: set[int], since: datetime
) -> Iterator[tuple[int, int | None, datetime]]:
    """Whose withholding ends after a moment, and when: for each class, and each extension."""
    withheld = Assignment.withhold_until.is_not(None), Assignment.course_id.in_(course_ids)
    for assignment, course in db.execute(select(Assignment, Course).join(Course).where(*withheld)):
        recent = since - timedelta(days=assignment.late_days + 1)
        extensions = select(Extension).filter_by(assignment_id=assignment.id)
        ended = db.scalars(extensions.where(Extension.due_at.between(recent, utc_now())))
        for extension in (None, *ended):
            until = terms_of(assignment, course.zone, None, extension).withhold_until
            if until and until >= since:
                yield course.id, extension.enrolment_id if extension else None, until
