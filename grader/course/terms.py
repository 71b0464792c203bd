"""The terms on which one student may work on one exercise or quiz.

While a course has no assignments, everything is open for practice. After that, assigned content is
open on its assignment's terms alone, and the rest only if the course keeps practice open. The
module `practice` narrows that for each student.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, contains_eager

from grader.course.models.assignments import Assignment, Counting, Extension, Item, Kind
from grader.course.models.people import Course, Enrolment

_IN_COURSE = Assignment.course_id == bindparam("course")
_ITEMS = (
    select(Assignment, Item)
    .outerjoin(Item)
    .options(contains_eager(Item.assignment))
    .where(_IN_COURSE)
    .order_by(Assignment.due_at.nulls_last(), Assignment.id, Item.position, Item.id)
)
_ALL_EXTENSIONS = select(Extension).join(Assignment).where(_IN_COURSE)
_SOME_EXTENSIONS = _ALL_EXTENSIONS.where(Extension.enrolment_id.in_(bindparam("enrolments")))


@dataclass(frozen=True, slots=True)
class Terms:
    """An assignment's terms with the student's extension applied. The defaults are practice."""

    zone: ZoneInfo
    offered: bool = True
    item: Item | None = None
    opens_at: datetime | None = None
    due_at: datetime | None = None
    late_days: int = 0
    late_percent_per_day: float = 0
    attempt_limit: int | None = None
    counting: Counting = Counting.BEST
    withhold_until: datetime | None = None
    time_limit_minutes: int | None = None
    counts_practice: bool = True

    @property
    def item_id(self) -> int | None:
        return self.item.id if self.item else None

    @property
    def closes_at(self) -> datetime | None:
        """When new work stops counting. A quiz with no due time closes at `solutions_at`."""
        if self.due_at is None:
            return self.item.solutions_at if self.item else None
        # Days are added on the course's calendar, and the due minute itself is on time.
        last_minute = self.due_at.astimezone(self.zone) + timedelta(days=self.late_days)
        return last_minute.astimezone(UTC).replace(second=0, microsecond=0) + timedelta(minutes=1)

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and self.closes_at <= now

    def withholds(self, now: datetime) -> bool:
        return self.withhold_until is not None and now < self.withhold_until

    def forbids_practice(self, now: datetime) -> bool:
        """Whether free practice at the same content would be a way round these terms."""
        if self.withholds(now) or (self.opens_at and now < self.opens_at):
            return True
        if self.item and self.item.kind is Kind.QUIZ:
            released = self.item.solutions_at and self.item.solutions_at <= now
            return not (released and self.is_closed(now))
        return bool(self.attempt_limit) and not self.is_closed(now)

    def open_to(self, viewer: Enrolment, now: datetime) -> bool:
        return viewer.is_staff or (self.offered and (self.opens_at is None or self.opens_at <= now))

    def withheld_from(self, viewer: Enrolment, now: datetime) -> bool:
        return not viewer.is_staff and self.withholds(now)

    def days_late(self, moment: datetime) -> int:
        """Days begun since the due time, on the course's calendar. The due minute is on time."""
        moment = moment.replace(second=0, microsecond=0)
        if self.due_at is None or moment <= self.due_at:
            return 0
        due, arrived = self.due_at.astimezone(self.zone), moment.astimezone(self.zone)
        return max((arrived.date() - due.date()).days + (arrived.time() > due.time()), 1)

    def credit(self, days_late: int) -> float | None:
        """The share of its score that work this late keeps, or None if it does not count at all."""
        if days_late > self.late_days:
            return None
        return max(1 - days_late * self.late_percent_per_day / 100, 0)


class Policy:
    """A course's terms as they are today, for these enrolments or for all, in a few queries."""

    def __init__(
        self, db: Session, course: Course, enrolment_ids: Collection[int] | None = None
    ) -> None:
        wanted = {"course": course.id, "enrolments": list(enrolment_ids or ())}
        rows = db.execute(_ITEMS, wanted).all()
        self.assignments = list(dict.fromkeys(assignment for assignment, _ in rows))
        self.items = {(item.kind, item.content_id): item for _, item in rows if item}
        self._zone = course.zone
        self._practice = Terms(self._zone, offered=course.open_practice or not rows)
        self._terms: dict[tuple[Item, Extension | None], Terms] = {}
        extensions = _ALL_EXTENSIONS if enrolment_ids is None else _SOME_EXTENSIONS
        found = db.scalars(extensions, wanted) if rows else ()
        self._extensions = {(each.enrolment_id, each.assignment_id): each for each in found}

    def terms(self, enrolment_id: int | None, content_id: str, kind: Kind = Kind.EXERCISE) -> Terms:
        """With no enrolment, the terms of a student who has no extension."""
        if (item := self.items.get((kind, content_id))) is None:
            return self._practice
        key = (item, self._extensions.get((enrolment_id or 0, item.assignment_id)))
        if key not in self._terms:
            self._terms[key] = terms_of(item.assignment, self._zone, *key)
        return self._terms[key]

    def extension(self, enrolment_id: int, assignment: Assignment) -> Extension | None:
        return self._extensions.get((enrolment_id, assignment.id))


def terms_of(
    assignment: Assignment,
    zone: ZoneInfo,
    item: Item | None = None,
    extension: Extension | None = None,
) -> Terms:
    """With no extension, the class's. With no item, those that all its items share."""
    extra = extension or Extension(extra_attempts=0, extra_minutes=0)
    attempts, minutes = assignment.attempt_limit, item.time_limit_minutes if item else None
    deadline = assignment.due_at or (item.solutions_at if item else None)
    # An extension never shortens the time, even if the whole class is later given more.
    extended = deadline and extra.due_at and extra.due_at >= deadline
    terms = Terms(
        zone=zone,
        item=item,
        opens_at=assignment.opens_at,
        due_at=extra.due_at if extended else assignment.due_at,
        late_days=assignment.late_days if assignment.due_at else 0,
        late_percent_per_day=assignment.late_percent_per_day,
        attempt_limit=attempts and attempts + extra.extra_attempts,
        counting=assignment.counting,
        withhold_until=assignment.withhold_until,
        counts_practice=assignment.counts_practice and not (item and item.kind is Kind.QUIZ),
        time_limit_minutes=minutes and minutes + extra.extra_minutes,
    )
    until, closes_at = terms.withhold_until, terms.closes_at
    if until and deadline and closes_at and deadline <= until < closes_at:
        return replace(terms, withhold_until=closes_at)  # no one may work with scores in view
    return terms
