"""Single-use links that set a password. Staff pass them on, since there is no mail server."""

import csv
import hashlib
import io
import secrets
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session

from grader.course import accounts, addresses, audit_log, courses, people
from grader.course.errors import NotFound, Refused
from grader.course.models.base import utc_now
from grader.course.models.identities import Identity, Protocol
from grader.course.models.lti import Member
from grader.course.models.passwords import PasswordLink, Purpose
from grader.course.models.people import Course, Enrolment, HeldPlace, User
from grader.report.text import spreadsheet_cell

LIFETIMES = {Purpose.INVITATION: timedelta(days=14), Purpose.RESET: timedelta(days=2)}


class Issued(NamedTuple):
    """The only time that the token is known: the database keeps its hash."""

    user: User
    token: str
    purpose: Purpose
    expires_at: datetime


def issue(
    db: Session, user: User, purpose: Purpose, by: User | None, course: Course | None = None
) -> Issued:
    """Ends the user's earlier links. `by` is None for the shell."""
    accounts.require_passwords()
    if not addresses.within_reach(db, by, user):
        raise Refused(
            "An administrator's link is made on the server, with: grader admin link EMAIL"
            if user.is_admin
            else "This account is used outside your courses, signs in through an LMS or your "
            "institution, or is your own. Ask an administrator for the link."
        )
    db.execute(delete(PasswordLink).filter_by(user_id=user.id))
    if course:
        enrolment = courses.enrolment_of(db, course, user)
        audit_log.record(db, course, by, f"Made a password link ({purpose}).", enrolment)
    return _new_link(db, user, purpose, by)


def invite_if_new(db: Session, user: User, by: User | None) -> Issued | None:
    """An invitation for someone who has no password, where `by` may make one."""
    wanted = accounts.passwords_on() and not user.password_hash
    if wanted and addresses.within_reach(db, by, user):
        return issue(db, user, Purpose.INVITATION, by)
    return None


def purpose_for(user: User) -> Purpose:
    """Of a link that will be sent to the user's address."""
    return Purpose.RESET if user.password_hash and not user.self_claimed else Purpose.INVITATION


class Waiting(NamedTuple):
    """How many people need an invitation."""

    invitable: int
    uninvited: int  # those of them who have no live link
    beyond_reach: int


def count_waiting(db: Session, course: Course | None, by: User) -> Waiting:
    def count(query: Select[User]) -> int:
        return db.scalar(query.with_only_columns(func.count(User.id))) or 0

    invitable = count(_invitable(course, by, again=True))
    uninvited = count(_invitable(course, by, again=False))
    return Waiting(invitable, uninvited, count(_waiting(course)) - invitable)


def invite_all(db: Session, course: Course | None, by: User | None, *, again: bool) -> list[Issued]:
    """Links that were sent before keep working. With no course, for the whole installation."""
    accounts.require_passwords()
    users = db.scalars(_invitable(course, by, again=again).order_by(func.lower(User.name))).all()
    db.execute(delete(PasswordLink).where(PasswordLink.expires_at < utc_now()))
    if course and users:
        audit_log.record(db, course, by, f"Made a list of invitation links: {len(users)} in all.")
    return [_new_link(db, user, Purpose.INVITATION, by) for user in users]


def mail_merge(
    db: Session, course: Course | None, issued: Sequence[Issued], url_of: Callable[[str], str]
) -> bytes:
    """CSV, with the byte-order mark that Excel needs to show accents."""
    enrolled = people.Listing(db, course, people.Group.EVERYONE).rows() if course else []
    details = {each.user_id: (each.user.name, each.student_id, each.section) for each in enrolled}
    for place in people.held_places(db, course) if course else []:
        details[place.user_id] = place.name, place.student_id, place.section
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "email", "id", "section", "link", "expires"])
    for user, token, _, expires_at in issued:
        name, student_id, section = details.get(user.id, (user.name, "", ""))
        expires = expires_at.astimezone(course.zone) if course else expires_at
        cells = name, user.email or "", student_id, section, url_of(token)
        writer.writerow([*map(spreadsheet_cell, cells), f"{expires:%Y-%m-%d %H:%M %Z}"])
    return text.getvalue().encode("utf-8-sig")


def find(db: Session, token: str) -> PasswordLink:
    """Spends nothing, since mail scanners and chat previews open links."""
    link = db.get(PasswordLink, _hash(token)) if accounts.passwords_on() else None
    if (
        link is None
        or link.expires_at < utc_now()
        or link.sign_in_generation != link.user.sign_in_generation
        # Since it was made, its user may have gained a place or its issuer lost one.
        or not addresses.within_reach(db, link.issuer, link.user)
    ):
        raise NotFound
    return link


def is_disputable(link: PasswordLink) -> bool:
    """Whether whoever opens the link must say if they made the account that has their address."""
    return link.purpose is Purpose.INVITATION and link.user.self_claimed


def redeem(
    db: Session, token: str, password: str, *, email: str = "", made_it: bool | None = None
) -> User:
    """`email` is for a user who has none, and `made_it` answers a disputable link."""
    link = find(db, token)
    user, disputable = link.user, is_disputable(link)
    if disputable and made_it is None:
        raise Refused("Say whether you made the account.")
    password_hash = accounts.hash_password(password)  # slow, so before any lock is taken
    spend = delete(PasswordLink).filter_by(user_id=user.id).returning(PasswordLink.token_hash)
    if _hash(token) not in db.scalars(spend).all():
        raise NotFound
    if user.email is None:
        if accounts.user_by_email(db, email):
            raise Refused("Another account has that address. Give another, or ask your instructor.")
        user.email, user.email_vouched = accounts.valid_email(email), False
    elif disputable and made_it:
        addresses.confirm(db, user)
    elif disputable:
        user = addresses.owner_of(db, user.name, user.email)
    accounts.set_password_hash(user, password_hash)
    return user


def _waiting(course: Course | None) -> Select[User]:
    enrolled = select(Enrolment.user_id).where(~Enrolment.dropped)
    held = select(HeldPlace.user_id)
    if course:
        enrolled, held = (each.filter_by(course_id=course.id) for each in (enrolled, held))
    by_provider = select(Identity.user_id).filter_by(protocol=Protocol.OIDC)
    by_lms = select(Enrolment.user_id).join(Member).where(Member.role.is_not(None))
    no_way_in = User.password_hash.is_(None) & User.id.not_in(by_provider.union(by_lms))
    return select(User).where((User.id.in_(enrolled) & no_way_in) | User.id.in_(held))


def _invitable(course: Course | None, by: User | None, *, again: bool) -> Select[User]:
    query = _waiting(course).where(User.id.not_in(addresses.beyond_reach(by)))
    if again:
        return query
    live = select(PasswordLink.user_id).where(
        PasswordLink.expires_at > utc_now(), PasswordLink.purpose == Purpose.INVITATION
    )
    return query.where(User.id.not_in(live))


def _new_link(db: Session, user: User, purpose: Purpose, by: User | None) -> Issued:
    issued = Issued(user, secrets.token_hex(20), purpose, utc_now() + LIFETIMES[purpose])
    link = PasswordLink(
        token_hash=_hash(issued.token),
        purpose=purpose,
        user_id=user.id,
        sign_in_generation=user.sign_in_generation,
        issuer_id=by.id if by else None,
        expires_at=issued.expires_at,
    )
    db.add(link)
    return issued


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
