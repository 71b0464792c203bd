"""What an instructor does to the people of a course, one at a time. `by` is None for the shell."""

from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session, contains_eager

from grader.course import accounts, addresses, audit_log, courses
from grader.course.errors import NotFound, Refused
from grader.course.models.passwords import PasswordLink
from grader.course.models.people import Course, Enrolment, HeldPlace, Role, User


class Group(StrEnum):
    EVERYONE = "everyone"
    STUDENTS = "students"
    STAFF = "staff"
    NO_PASSWORD = "no-password"
    SELF_CLAIMED = "self-claimed"
    DROPPED = "dropped"


_IN_GROUP = {
    Group.EVERYONE: ~Enrolment.dropped,
    Group.STUDENTS: ~Enrolment.dropped & (Enrolment.role == Role.STUDENT),
    Group.STAFF: ~Enrolment.dropped & (Enrolment.role != Role.STUDENT),
    Group.NO_PASSWORD: ~Enrolment.dropped & User.password_hash.is_(None),
    Group.SELF_CLAIMED: ~Enrolment.dropped & User.email.is_not(None) & ~User.email_vouched,
    Group.DROPPED: Enrolment.dropped,
}


class Listing:
    """Staff first, then by name."""

    def __init__(
        self, db: Session, course: Course, group: Group, search: str = "", section: str = ""
    ) -> None:
        self._db = db
        self._query: Select[Enrolment] = courses.matching(course, search).where(_IN_GROUP[group])
        if section:
            self._query = self._query.where(Enrolment.section == section)

    def count(self) -> int:
        return self._db.scalar(self._query.with_only_columns(func.count(Enrolment.id))) or 0

    def rows(self, offset: int = 0, limit: int | None = None) -> Sequence[Enrolment]:
        order = Enrolment.role == Role.STUDENT, func.lower(User.name), Enrolment.id
        query = self._query.options(contains_eager(Enrolment.user)).order_by(*order)
        return self._db.scalars(query.offset(offset).limit(limit)).all()


def sections(db: Session, course: Course) -> Sequence[str]:
    query = select(Enrolment.section).filter_by(course_id=course.id).where(Enrolment.section != "")
    return db.scalars(query.distinct().order_by(Enrolment.section)).all()


def add(
    db: Session,
    course: Course,
    by: User | None,
    name: str,
    email: str,
    role: Role = Role.STUDENT,
    section: str = "",
    student_id: str = "",
) -> Enrolment | HeldPlace:
    """Give a place to the owner of an address. It is held if a self-claimed account has that."""
    name = accounts.one_line(name, "a name")
    user = accounts.user_by_email(db, email) or accounts.create_user(db, name, email, vouched=True)
    present = courses.enrolment_of(db, course, user)
    if present and (present.is_staff or not user.self_claimed):
        where = "among the dropped, where you can restore them" if present.dropped else "already"
        raise Refused(f"{user.name} is in this course {where}.")
    place: Enrolment | HeldPlace
    if user.self_claimed:
        db.execute(delete(HeldPlace).filter_by(course_id=course.id, user_id=user.id))
        db.add(place := HeldPlace(course=course, user=user, name=name, role=role))
        audit_log.record(db, course, by, f"Held a place as {role} for an unconfirmed address.")
    else:
        place = courses.enrol(db, course, user, role)
        audit_log.record(db, course, by, f"Added as {role}.", place)
    place.section, place.student_id = _details(db, place, section, student_id)
    db.flush()
    return place


def change_role(db: Session, enrolment: Enrolment, role: Role, by: User | None) -> None:
    if role is enrolment.role:
        return
    if not enrolment.is_staff and enrolment.user.self_claimed:
        raise Refused(
            "Anyone could have typed this address. Confirm it before giving a staff role."
        )
    courses.require_another_instructor(db, enrolment)
    what = f"Changed the role from {enrolment.role} to {role}."
    audit_log.record(db, enrolment.course, by, what, enrolment)
    enrolment.role = role


def change_details(
    db: Session, enrolment: Enrolment, by: User | None, *, section: str, student_id: str
) -> None:
    section, student_id = _details(db, enrolment, section, student_id)
    changes = ("section", enrolment.section, section), ("id", enrolment.student_id, student_id)
    for what, old, new in changes:
        if old != new:
            sentence = f"Changed the {what} from {old or 'none'} to {new or 'none'}."
            audit_log.record(db, enrolment.course, by, sentence, enrolment)
    enrolment.section, enrolment.student_id = section, student_id


def drop(db: Session, enrolment: Enrolment, by: User | None) -> None:
    """Shuts the person out, and keeps their work. A held place stays: it may be another's."""
    if not enrolment.dropped:
        drop_all(db, enrolment.course, [enrolment], by)


def drop_all(db: Session, course: Course, leaving: Sequence[Enrolment], by: User | None) -> None:
    for enrolment in leaving:
        courses.require_another_instructor(db, enrolment)
        enrolment.dropped = True
        audit_log.record(db, course, by, "Dropped from the course.", enrolment)
    users = [enrolment.user_id for enrolment in leaving]
    placed = select(Enrolment.user_id).where(~Enrolment.dropped).union(select(HeldPlace.user_id))
    owner = PasswordLink.user_id
    db.execute(delete(PasswordLink).where(owner.in_(users), owner.not_in(placed)))


def restore(db: Session, enrolment: Enrolment, by: User | None) -> None:
    if enrolment.dropped:
        enrolment.dropped = False
        audit_log.record(db, enrolment.course, by, "Restored to the course.", enrolment)


def held_places(db: Session, course: Course) -> Sequence[HeldPlace]:
    query = select(HeldPlace).filter_by(course_id=course.id).order_by(func.lower(HeldPlace.name))
    return db.scalars(query).all()


def held_place(db: Session, course: Course, user: User) -> HeldPlace | None:
    return db.scalar(select(HeldPlace).filter_by(course_id=course.id, user_id=user.id))


def known_user(db: Session, course: Course, user_id: int) -> User:
    """Someone who has a place in the course, or whose address has one held."""
    user = db.get(User, user_id)
    if user and (courses.enrolment_of(db, course, user) or held_place(db, course, user)):
        return user
    raise NotFound


def vouch(db: Session, course: Course, user: User, by: User) -> None:
    """On the instructor's word, which counts in no course that they do not teach."""
    if addresses.may_vouch(db, by, user):
        addresses.confirm(db, user)
    elif place := held_place(db, course, user):
        addresses.give_place(db, place, user)
    else:
        raise Refused("This account is used outside your courses. Ask an administrator.")
    what = "Confirmed that the account belongs to the owner of its address."
    audit_log.record(db, course, by, what, courses.enrolment_of(db, course, user))


def release(db: Session, course: Course, user: User, by: User | None) -> None:
    if place := held_place(db, course, user):
        audit_log.record(db, course, by, f"Gave up a place that was held as {place.role}.")
        db.delete(place)


def _details(
    db: Session, place: Enrolment | HeldPlace, section: str, student_id: str
) -> tuple[str, str]:
    student_id = accounts.one_line(student_id, "an id", required=False)
    same = select(Enrolment).filter_by(course_id=place.course.id, student_id=student_id)
    if student_id and (other := db.scalar(same.where(Enrolment.user_id != place.user.id))):
        raise Refused(f"{other.user.name} already has the id {student_id}.")
    return accounts.one_line(section, "a section", required=False), student_id
