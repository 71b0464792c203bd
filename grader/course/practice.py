"""What a student may practise, of all that their course would leave open.

Content is shared by every course of an installation, so one course's practice could give away
another's exam.
"""

from dataclasses import replace
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, contains_eager

from grader.course.contents import Key, key_of
from grader.course.models.assignments import Assignment, Extension, Item
from grader.course.models.people import Course, Enrolment, Role
from grader.course.terms import Terms, terms_of

_ASSIGNED_ELSEWHERE = (
    select(Item, Extension, Course.zone_name)
    .select_from(Enrolment)
    .join(Course, Course.id == Enrolment.course_id)
    .join(Assignment, Assignment.course_id == Course.id)
    .join(Item, Item.assignment_id == Assignment.id)
    .outerjoin(
        Extension,
        (Extension.assignment_id == Assignment.id) & (Extension.enrolment_id == Enrolment.id),
    )
    .options(contains_eager(Item.assignment))
    .where(Enrolment.user_id == bindparam("user"), Enrolment.id != bindparam("here"))
    .where(Enrolment.role == Role.STUDENT, ~Enrolment.dropped)
)


class Practice:
    """Takes one query at most, however much is asked of it."""

    def __init__(self, db: Session, student: Enrolment, now: datetime) -> None:
        self._db, self._student, self._now = db, student, now

    def narrow(self, terms: Terms, key: Key, *, shipped: bool) -> Terms:
        """An instructor's own content is offered only where it is assigned."""
        if terms.item or not terms.offered or (shipped and not self.forbidden_elsewhere(key)):
            return terms
        return replace(terms, offered=False)

    def forbidden_elsewhere(self, key: Key) -> bool:
        """Whether it is unopened, limited or withheld in another of the student's courses."""
        return not self._student.is_staff and key in self._forbidden

    @cached_property
    def _forbidden(self) -> set[Key]:
        who = {"user": self._student.user_id, "here": self._student.id}
        return {
            key_of(item)
            for item, extra, zone in self._db.execute(_ASSIGNED_ELSEWHERE, who)
            if terms_of(item.assignment, ZoneInfo(zone), item, extra).forbids_practice(self._now)
        }
