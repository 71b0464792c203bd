"""Notice that an edit or an upgrade has changed assigned content."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course import audit_log
from grader.course.contents import Contents, key_of
from grader.course.models.assignments import Item
from grader.course.models.people import Course, Enrolment


def changed_items(db: Session, course: Course, contents: Contents) -> list[Item]:
    """Those whose content is gone, or is not what the instructor last accepted."""
    items = db.scalars(select(Item).filter_by(course_id=course.id).order_by(Item.id))
    return [item for item in items if _has_changed(item, contents.version(key_of(item)))]


def accept(db: Session, by: Enrolment, contents: Contents, item: Item) -> None:
    """Earlier marks stay as they are."""
    was, now = item.version, contents.version(key_of(item))
    if now and _has_changed(item, now):
        item.version, item.mixed_versions = now, False
        what = f"Kept the marks on {contents.title(key_of(item))}: version from {was} to {now}."
        audit_log.record(db, by.course, by.user, what)


def _has_changed(item: Item, version: str | None) -> bool:
    return version is None or item.mixed_versions or item.version not in (None, version)
