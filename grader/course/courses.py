"""Create courses, and find or add the people in them."""

import re
import secrets
from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import Select, bindparam, func, or_, select
from sqlalchemy.orm import Session, contains_eager

from grader.course import audit_log
from grader.course.accounts import MAX_TEXT_CHARS, one_line, require_passwords
from grader.course.errors import NotFound, Refused
from grader.course.locks import lock
from grader.course.models.people import Course, Enrolment, Role, User

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_MAX_SEARCH_WORDS = 8
_ENROLMENTS = (
    select(Enrolment)
    .where(Enrolment.user_id == bindparam("user"), ~Enrolment.dropped)
    .order_by(Enrolment.id.desc())
)


@cache
def zone_names() -> dict[str, str]:
    """By their lower case."""
    return {name.lower(): name for name in sorted(available_timezones() | {"UTC"})}


def create_course(db: Session, slug: str, title: str, zone_name: str = "UTC") -> Course:
    slug = slug.strip().lower()
    if not _SLUG.fullmatch(slug):
        raise Refused("A short name is up to 40 letters, digits and hyphens, such as ml-101.")
    zone = _known_zone(zone_name)
    if db.scalar(select(Course.id).where(Course.slug == slug)):
        raise Refused(f"There is already a course called {slug}.")
    title = one_line(title, "a title")
    course = Course(slug=slug, title=title, zone_name=zone, join_code=new_join_code())
    db.add(course)
    db.flush()
    return course


def change_settings(
    db: Session, course: Course, by: User, *, title: str, zone_name: str, open_practice: bool
) -> None:
    """A new zone changes how deadlines are shown, not the moments at which they fall."""
    title, zone_name = one_line(title, "a title"), _known_zone(zone_name)
    for what, old, new in (("title", course.title, title), ("zone", course.zone_name, zone_name)):
        if old != new:
            audit_log.record(db, course, by, f"Changed the course's {what} from {old} to {new}.")
    if open_practice != course.open_practice:
        audit_log.record(
            db, course, by, f"Turned open practice {'on' if open_practice else 'off'}."
        )
    course.title, course.zone_name, course.open_practice = title, zone_name, open_practice


def set_joining(db: Session, course: Course, by: User, *, is_open: bool) -> None:
    """Opening always makes a new code, so one that has leaked never works again."""
    course.join_code = new_join_code() if is_open else None
    what = "Made a new join code." if is_open else "Turned the join code off."
    audit_log.record(db, course, by, what)


def new_join_code() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(10))


def course_by_slug(db: Session, slug: str) -> Course:
    if course := db.scalar(select(Course).where(Course.slug == slug.lower())):
        return course
    raise NotFound(f"There is no course {slug!r}.")


def course_by_join_code(db: Session, code: str) -> Course:
    require_passwords()
    tidy = re.sub(r"[\W_]", "", code).upper()
    if course := db.scalar(select(Course).where(Course.join_code == tidy)):
        return course
    raise Refused("No course has that join code. Check it with your instructor.")


def all_courses(db: Session) -> Sequence[Course]:
    return db.scalars(select(Course).order_by(Course.title)).all()


def enrol(db: Session, course: Course, user: User, role: Role = Role.STUDENT) -> Enrolment:
    """Someone who is enrolled already is given this role, and is no longer dropped.

    The caller must know who the user is. To give a place to an address, see `people.add`.
    """
    enrolment = enrolment_of(db, course, user) or Enrolment(course=course, user=user)
    if role is not Role.INSTRUCTOR:
        require_another_instructor(db, enrolment)
    enrolment.role, enrolment.dropped = role, False
    db.add(enrolment)
    db.flush()
    return enrolment


def require_another_instructor(db: Session, leaving: Enrolment) -> None:
    if leaving.role is not Role.INSTRUCTOR or leaving.dropped:
        return
    lock(db, leaving.course)  # or two instructors could remove each other at once
    others = select(Enrolment.id).where(Enrolment.id != leaving.id, ~Enrolment.dropped)
    if not db.scalar(others.filter_by(course_id=leaving.course_id, role=Role.INSTRUCTOR).limit(1)):
        raise Refused("A course needs an instructor. Add another one first.")


def join(db: Session, course: Course, user: User) -> Enrolment:
    """By join code, which neither changes a role nor undoes a drop."""
    enrolment = enrolment_of(db, course, user) or enrol(db, course, user)
    if enrolment.dropped:
        raise Refused("You were dropped from this course. Ask its instructor to add you again.")
    return enrolment


def enrolments_of(db: Session, user: User) -> Sequence[Enrolment]:
    """Those that let the user in, newest first."""
    return db.scalars(_ENROLMENTS, {"user": user.id}).all()


def enrolment_by_id(db: Session, course: Course, enrolment_id: int) -> Enrolment:
    enrolment = db.get(Enrolment, enrolment_id)
    if enrolment is None or enrolment.course_id != course.id:
        raise NotFound
    return enrolment


def students(
    db: Session, course: Course, search: str = "", offset: int = 0, limit: int | None = None
) -> Sequence[Enrolment]:
    """Those who are not dropped, by name."""
    query = _students(course, search).options(contains_eager(Enrolment.user))
    query = query.order_by(func.lower(User.name), Enrolment.id)
    return db.scalars(query.offset(offset).limit(limit)).all()


def count_students(db: Session, course: Course, search: str = "") -> int:
    return db.scalar(_students(course, search).with_only_columns(func.count(Enrolment.id))) or 0


def matching(course: Course, search: str) -> Select[Enrolment]:
    """The enrolments, of any role and dropped or not, that have each word of the search."""
    query = select(Enrolment).join(Enrolment.user).where(Enrolment.course_id == course.id)
    for word in search.replace(",", " ").split()[:_MAX_SEARCH_WORDS]:
        # SQLite folds the case of ASCII alone, so "émile" must also be tried as "Émile".
        forms = {word[:MAX_TEXT_CHARS], word[:MAX_TEXT_CHARS].capitalize()}
        fields = (User.name, User.email, Enrolment.student_id, Enrolment.section)
        found = (field.icontains(form, autoescape=True) for field in fields for form in forms)
        query = query.where(or_(*found))
    return query


def _students(course: Course, search: str) -> Select[Enrolment]:
    return matching(course, search).where(Enrolment.role == Role.STUDENT, ~Enrolment.dropped)


def enrolment_of(db: Session, course: Course, user: User) -> Enrolment | None:
    return db.scalar(select(Enrolment).filter_by(course_id=course.id, user_id=user.id))


def _known_zone(name: str) -> str:
    if zone := zone_names().get(name.strip().lower()):
        return zone
    raise Refused("That time zone is not known. Give one such as Europe/Paris.")
