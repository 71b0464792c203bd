"""Marks, worked out from attempts and today's policy. No mark is ever stored."""

from collections.abc import Callable, Collection, Mapping
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import cast

from sqlalchemy import Dialect, Executable, bindparam, case, select
from sqlalchemy.orm import Session

from grader.course.discovery import modules_in
from grader.course.models.assignments import Assignment, Counting, Item, Kind, Override
from grader.course.models.base import UtcDateTime
from grader.course.models.people import Course, Enrolment
from grader.course.terms import Policy, Terms

# As the driver gives it: enrolment id, content id, its own id, item id, fraction, arrival time if
# that is after the class's due time, whether it was too late on arrival, and whether refunded.
_Attempt = tuple[int, str, int, int | None, float | None, object, bool, bool]
_WHOSE = itemgetter(0, 1)

_ALL_OVERRIDES = select(Override).join(Item).where(Item.course_id == bindparam("course_id"))
_SOME_OVERRIDES = _ALL_OVERRIDES.where(Override.enrolment_id.in_(bindparam("enrolment_ids")))


@dataclass(slots=True)
class Mark:
    terms: Terms
    attempts: int = 0
    waiting: int = 0  # of those, how many are not marked yet
    refunded: int = 0  # and how many are not held against the limit
    fraction: float | None = None  # after any penalty or override; None where nothing counts
    attempt_id: int | None = None  # the submission or quiz attempt that counts
    days_late: int = 0
    overridden: bool = False
    comment: str = ""
    withheld: bool = False

    @property
    def points(self) -> float | None:
        """None for practice too."""
        if self.terms.item is None or self.fraction is None:
            return None
        return round(self.fraction * self.terms.item.weight, 6)

    @property
    def attempts_left(self) -> int | None:
        limit = self.terms.attempt_limit
        return None if limit is None else max(limit - self.attempts + self.refunded, 0)

    def seen_by(self, viewer: Enrolment, now: datetime) -> "Mark":
        """Call before showing a mark to a student."""
        if not self.terms.withheld_from(viewer, now):
            return self
        return Mark(self.terms, self.attempts, refunded=self.refunded, withheld=True)


class Marks:
    """The marks of these enrolments, or of a whole course, in a fixed number of queries.

    `what_if` gives other fractions for some submissions, by id, to preview a regrade. `policy`
    saves reading again one that the caller has for the same enrolments. With `content_ids`, only
    those may be asked for.
    """

    def __init__(
        self,
        db: Session,
        course: Course,
        enrolment_ids: Collection[int] | None = None,
        what_if: Mapping[int, float] | None = None,
        policy: Policy | None = None,
        content_ids: Collection[str] | None = None,
    ) -> None:
        self.policy = policy or Policy(db, course, enrolment_ids)
        self._what_if = what_if or {}
        self._attempts: dict[Kind, dict[tuple[int, str], tuple[_Attempt, ...]]] = {}
        wanted = {
            "course_id": course.id,
            "enrolment_ids": list(enrolment_ids or ()),
            "content_ids": list(content_ids or ()),
        }
        queries = _attempt_queries(everyone=enrolment_ids is None, everything=content_ids is None)
        connection = db.connection()
        self._read_time = _time_reader(connection.dialect)
        for kind, query in queries.items():
            # The driver's own rows, since wrapping a class's takes nearly as long as the query.
            with connection.execute(query, wanted) as result:
                groups = groupby(result.cursor.fetchall(), _WHOSE)
                self._attempts[kind] = {whose: tuple(rows) for whose, rows in groups}
        overrides = _ALL_OVERRIDES if enrolment_ids is None else _SOME_OVERRIDES
        found = db.scalars(overrides, wanted) if self.policy.items else ()
        self._overrides = {(each.enrolment_id, each.item_id): each for each in found}

    def supposing(self, what_if: Mapping[int, float]) -> "Marks":
        """The same attempts under another `what_if`, with nothing read again."""
        other = copy(self)
        other._what_if = what_if
        return other

    def of(self, enrolment_id: int, content_id: str, kind: Kind = Kind.EXERCISE) -> Mark:
        terms = self.policy.terms(enrolment_id, content_id, kind)
        mark, item_id = Mark(terms), terms.item_id
        last_counts = terms.counting is Counting.LAST
        what_if = self._what_if if kind is Kind.EXERCISE else {}
        attempts = self._attempts[kind].get((enrolment_id, content_id), ())
        for _, _, attempt_id, made_for, fraction, late_at, too_late, refunded in attempts:
            if made_for == item_id or item_id is None:
                mark.attempts += 1
                mark.refunded += refunded
            elif not terms.counts_practice:
                continue
            if (fraction := what_if.get(attempt_id, fraction)) is None:
                mark.waiting += 1
                continue
            days_late = terms.days_late(self._read_time(late_at)) if late_at else 0
            if (credit := terms.credit(days_late) if days_late else 1) is None:
                continue
            earned = fraction * credit
            if mark.fraction is None or earned > mark.fraction or (last_counts and not too_late):
                mark.fraction, mark.attempt_id, mark.days_late = earned, attempt_id, days_late
        if override := self._overrides.get((enrolment_id, item_id or 0)):
            mark.comment = override.comment
            if override.fraction is not None:
                return replace(mark, fraction=override.fraction, days_late=0, overridden=True)
        return mark

    def of_item(self, enrolment_id: int, item: Item) -> Mark:
        return self.of(enrolment_id, item.content_id, item.kind)

    def count_overridden(self, item: Item) -> int:
        overrides = self._overrides.values()
        return sum(each.item_id == item.id and each.fraction is not None for each in overrides)


def mark_of(db: Session, enrolment: Enrolment, content_id: str, kind: Kind = Kind.EXERCISE) -> Mark:
    return Marks(db, enrolment.course, [enrolment.id]).of(enrolment.id, content_id, kind)


@cache
def _time_reader(dialect: Dialect) -> Callable[[object], datetime]:
    read = UtcDateTime().dialect_impl(dialect).result_processor(dialect, None)
    return cast(Callable[[object], datetime], read)


@cache
def _attempt_queries(*, everyone: bool, everything: bool) -> dict[Kind, Executable]:
    queries: dict[Kind, Executable] = {}
    for source in modules_in("grader.course.attempts"):
        attempts = source.ATTEMPTS.subquery()
        each = attempts.c
        # Reading a time costs more than the rest of its row, and only late ones matter.
        late_at = case((each.received_at > Assignment.due_at, each.received_at))
        query = (
            select(each.enrolment_id, each.content_id, each.id, each.item_id, each.fraction)
            .add_columns(late_at, each.too_late, each.refunded)
            .select_from(attempts)
            .outerjoin(Item, Item.id == each.item_id)
            .outerjoin(Assignment)
            .where(each.course_id == bindparam("course_id"))
            .order_by(each.enrolment_id, each.content_id, each.received_at, each.id)
        )
        if not everyone:
            query = query.where(each.enrolment_id.in_(bindparam("enrolment_ids", expanding=True)))
        if not everything:
            query = query.where(each.content_id.in_(bindparam("content_ids", expanding=True)))
        queries[source.KIND] = query
    return queries
