"""Create courses, and find or add the people in them."""

import re
import secrets
from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import Select, bindparam, func, or_, select
from sqlalchemy.orm import Session, contains_eager

from grader.course.accounts import one_line
from grader.course.errors import NotFound, Refused
from grader.course.models.people import Course, Enrolment, Role, User

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_UNMISTAKABLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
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
    if (zone := zone_names().get(zone_name.strip().lower())) is None:
        raise Refused("That time zone is not known. Give one such as Europe/Paris.")
    if db.scalar(select(Course.id).where(Course.slug == slug)):
        raise Refused(f"There is already a course called {slug}.")
    title = one_line(title, "a title")
    course = Course(slug=slug, title=title, zone_name=zone, join_code=new_join_code())
    db.add(course)
    db.flush()
    return course


def new_join_code() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(10))


def course_by_slug(db: Session, slug: str) -> Course:
    if course := db.scalar(select(Course).where(Course.slug == slug.lower())):
        return course
    raise NotFound(f"There is no course {slug!r}.")


def course_by_join_code(db: Session, code: str) -> Course:
    tidy = re.sub(r"[\W_]", "", code).upper()
    if course := db.scalar(select(Course).where(Course.join_code == tidy)):
        return course
    raise Refused("No course has that join code. Check it with your instructor.")


def all_courses(db: Session) -> Sequence[Course]:
    return db.scalars(select(Course).order_by(Course.title)).all()


def enrol(db: Session, course: Course, user: User, role: Role = Role.STUDENT) -> Enrolment:
    """Someone who is enrolled already is given this role, and is no longer dropped."""
    enrolment = _enrolment(db, course, user) or Enrolment(course=course, user=user)
    enrolment.role, enrolment.dropped = role, False
    db.add(enrolment)
    db.flush()
    return enrolment


def join(db: Session, course: Course, user: User) -> Enrolment:
    """By join code, which neither changes a role nor undoes a drop."""
    enrolment = _enrolment(db, course, user) or enrol(db, course, user)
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


def _students(course: Course, search: str) -> Select[Enrolment]:
    query = select(Enrolment).join(Enrolment.user).where(Enrolment.course_id == course.id)
    if search := search.strip():
        fields = (User.name, User.email, Enrolment.student_id, Enrolment.section)
        query = query.where(or_(*(field.icontains(search, autoescape=True) for field in fields)))
    return query.where(Enrolment.role == Role.STUDENT, ~Enrolment.dropped)


def _enrolment(db: Session, course: Course, user: User) -> Enrolment | None:
    return db.scalar(select(Enrolment).filter_by(course_id=course.id, user_id=user.id))
