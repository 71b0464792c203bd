"""Who runs the installation, and who may create courses."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from grader.course import accounts, addresses, audit_log, courses, people
from grader.course.errors import NotFound, Refused
from grader.course.models.people import Course, Enrolment, Role, User

_INSTRUCTORS = select(Enrolment).filter_by(role=Role.INSTRUCTOR, dropped=False)


class CourseSummary(NamedTuple):
    course: Course
    instructors: list[User]
    students: int


def create_first_admin(db: Session, name: str, email: str, password: str) -> User:
    """Whoever holds the set-up link has the shell, so their word on the address is good."""
    user = addresses.owner_of(db, name, email)
    user.name, user.is_admin = accounts.one_line(name, "a name"), True
    if accounts.passwords_on():
        accounts.set_password(user, password)
    staff_untaught_courses(db)
    return user


def staff_untaught_courses(db: Session) -> User | None:
    """Give courses that were made in the shell to the first administrator, if there is one yet."""
    if admin := db.scalar(select(User).where(User.is_admin).order_by(User.id).limit(1)):
        taught = _INSTRUCTORS.with_only_columns(Enrolment.course_id)
        for course in db.scalars(select(Course).where(Course.id.not_in(taught))).all():
            teach(db, course, admin)
    return admin


def teach(db: Session, course: Course, admin: User) -> None:
    enrolment = courses.enrol(db, course, admin, Role.INSTRUCTOR)
    audit_log.record(db, course, admin, "Became an instructor, as an administrator.", enrolment)


def appoint(db: Session, course: Course, name: str, email: str) -> User:
    """Give a new course its instructor, from the shell."""
    user = _vouched_account(db, name, email)
    people.add(db, course, None, name, email, Role.INSTRUCTOR)
    return user


def course_summaries(db: Session) -> list[CourseSummary]:
    students = select(Enrolment.course_id, func.count()).filter_by(role=Role.STUDENT, dropped=False)
    sizes = {row[0]: row[1] for row in db.execute(students.group_by(Enrolment.course_id))}
    summaries = {
        course.id: CourseSummary(course, [], sizes.get(course.id, 0))
        for course in courses.all_courses(db)
    }
    for instructor in db.scalars(_INSTRUCTORS.where(Enrolment.course_id.in_(summaries))):
        summaries[instructor.course_id].instructors.append(instructor.user)
    return list(summaries.values())


def privileged_users(db: Session) -> Sequence[User]:
    query = select(User).where(User.is_admin | User.may_create_courses)
    return db.scalars(query.order_by(User.is_admin.desc(), func.lower(User.name))).all()


def account(db: Session, email: str) -> User:
    if user := accounts.user_by_email(db, email):
        return user
    raise Refused("No account has that email address.")


def grant(db: Session, name: str, email: str, *, admin: bool) -> User:
    """Let the address's owner create courses or, as an administrator, do everything."""
    user = _vouched_account(db, name, email)
    if not (user.is_admin or (user.may_create_courses and not admin)):
        accounts.clear_password(user)  # an instructor's link may have set it
    if admin:
        user.is_admin = True
        staff_untaught_courses(db)
    else:
        user.may_create_courses = True
    return user


def revoke(db: Session, user_id: int) -> None:
    """Their courses stay theirs."""
    if db.get(User, user_id) is None:
        raise NotFound
    db.execute(update(User).filter_by(id=user_id).values(is_admin=False, may_create_courses=False))
    if not db.scalar(select(User.id).where(User.is_admin).limit(1)):
        raise Refused("The installation needs an administrator. Add another one first.")


def _vouched_account(db: Session, name: str, email: str) -> User:
    user = accounts.user_by_email(db, email) or accounts.create_user(db, name, email, vouched=True)
    if user.self_claimed:
        raise Refused(
            "That address was typed in with a join code, perhaps not by its owner. "
            "Send a password link to it first, and try again once the link is used."
        )
    return user
