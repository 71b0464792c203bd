"""Settle whose an email address is, and whose account staff may act for.

Anyone with a join code can register any address. So a place that staff give to an address never
goes to a self-claimed account: it is held until the owner is known, and then either the account is
confirmed as theirs or they get a new one.
"""

from collections.abc import Sequence

from sqlalchemy import Select, or_, select
from sqlalchemy.orm import Session

from grader.course import accounts, audit_log, courses
from grader.course.models.identities import Identity
from grader.course.models.lti import Member
from grader.course.models.people import Enrolment, HeldPlace, Role, User


def beyond_reach(by: User | None) -> Select[int]:
    """The ids of users whose password or address `by` may not set. None stands for the shell.

    An LMS or a provider can bring an account new rights at any time, so no instructor may enter it.
    """
    if by is None or by.is_admin:
        return not_vouchable(by)
    known_elsewhere = User.id.in_(select(Identity.user_id))
    return select(User.id).where(known_elsewhere | User.id.in_(not_vouchable(by)))


def not_vouchable(by: User | None) -> Select[int]:
    """The ids of users who have a place or a right where `by`'s word does not count."""
    users = select(User.id)
    if by is None:
        return users.where(User.id.is_(None))
    if by.is_admin:
        return users.where(User.is_admin)
    taught = select(Enrolment.course_id).filter_by(
        user_id=by.id, role=Role.INSTRUCTOR, dropped=False
    )
    # A dropped place counts, since it holds work and can be restored.
    enrolled, held = select(Enrolment.user_id), select(HeldPlace.user_id)
    return users.where(
        or_(
            User.id == by.id,
            User.is_admin,
            User.may_create_courses,
            User.id.in_(enrolled.where(Enrolment.course_id.not_in(taught))),
            User.id.in_(held.where(HeldPlace.course_id.not_in(taught))),
            User.id.not_in(enrolled) & User.id.not_in(held),
        )
    )


def within_reach(db: Session, by: User | None, user: User) -> bool:
    return db.scalar(beyond_reach(by).where(User.id == user.id)) is None


def may_vouch(db: Session, by: User, user: User) -> bool:
    return db.scalar(not_vouchable(by).where(User.id == user.id)) is None


def confirm(db: Session, user: User) -> None:
    """The account is known to belong to its address's owner, and takes the places held for them."""
    user.email_vouched = user.email is not None
    for place in _held_for(db, user):
        user.name = place.name
        give_place(db, place, user)


def owner_of(db: Session, name: str, email: str) -> User:
    """The account for someone who has proved that the address is theirs, made if need be.

    A self-claimed account is never returned. It loses the address and its sign-ins, and the places
    that rest on it, with its work kept. Where it may be the same person's, ask and `confirm`.
    """
    claimant = accounts.user_by_email(db, email)
    if claimant is None:
        return accounts.create_user(db, name, email, vouched=True)
    if claimant.email_vouched:
        return claimant
    claimant.email = None
    accounts.clear_password(claimant)
    for enrolment in courses.enrolments_of(db, claimant):
        enrolment.dropped = _rests_on_address(db, enrolment)
        what = "Took the address from this account, whose owner did not make it."
        audit_log.record(db, enrolment.course, None, what, enrolment)
    db.flush()
    owner = accounts.create_user(db, name, email, vouched=True)
    for place in _held_for(db, claimant):
        owner.name = place.name
        give_place(db, place, owner)
    return owner


def give_place(db: Session, place: HeldPlace, user: User) -> Enrolment:
    enrolment = courses.enrolment_of(db, place.course, user)
    if enrolment is None:
        enrolment = courses.enrol(db, place.course, user, place.role)
    elif not enrolment.is_staff:
        enrolment.role = place.role
    enrolment.section = place.section or enrolment.section
    enrolment.student_id = place.student_id or enrolment.student_id
    enrolment.lms_id = place.lms_id or enrolment.lms_id
    db.delete(place)
    return enrolment


def _rests_on_address(db: Session, enrolment: Enrolment) -> bool:
    """A place with an id or a role came from staff, and one that an LMS lists came from there."""
    listed = select(Member.id).filter_by(enrolment_id=enrolment.id).where(Member.role.is_not(None))
    from_staff = enrolment.is_staff or enrolment.student_id or enrolment.lms_id
    return not (from_staff or db.scalar(listed.limit(1)))


def _held_for(db: Session, user: User) -> Sequence[HeldPlace]:
    return db.scalars(select(HeldPlace).filter_by(user_id=user.id)).all()
