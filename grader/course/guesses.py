"""Limits on wrong passwords and join codes, in the database so that every process shares them.

No limit on passwords is by network address alone, since a lecture hall shares one. A browser that
has signed in to an account before has an allowance of its own, which no one else can use up.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.course import accounts, courses
from grader.course.errors import TooFast
from grader.course.models.base import utc_now
from grader.course.models.passwords import Guess
from grader.course.models.people import Course, User

WINDOW_MINUTES = 15
PER_SOURCE = 10
PER_ACCOUNT = 30
CODES_PER_NETWORK_ADDRESS = 2000  # a full hall's typing mistakes, several times over


def sign_in(
    db: Session, email: str, password: str, network_address: str, browsers: Mapping[str, str]
) -> User:
    """`browsers` gives this browser's id by each sign-in token that it has held. Commits."""
    accounts.require_passwords()
    email = accounts.tidy_email(email)
    user = accounts.user_by_email(db, email)
    if user and (browser := browsers.get(accounts.sign_in_token(user))):
        limits = {f"browser {browser}": PER_SOURCE}
    else:
        limits = {f"from {network_address} {email}": PER_SOURCE, f"account {email}": PER_ACCOUNT}
    way_out = ", use a browser in which you have signed in before, or ask for a reset link"
    with _limited(db, limits, "passwords", way_out):
        return accounts.authenticate(db, email, password)


def change_password(db: Session, user: User, current: str, new: str) -> None:
    """Commits."""
    accounts.check_new_password(new)
    with _limited(db, {f"change {accounts.sign_in_token(user)}": PER_SOURCE}, "passwords"):
        accounts.change_password(user, current, new)


def course_by_code(db: Session, code: str, network_address: str, visit: str) -> Course:
    """`visit` tells one browser from its neighbours. Commits."""
    limits = {f"visit {visit}": PER_SOURCE, f"codes {network_address}": CODES_PER_NETWORK_ADDRESS}
    with _limited(db, limits, "join codes"):
        return courses.course_by_join_code(db, code)


@contextmanager
def _limited(db: Session, limits: dict[str, int], what: str, way_out: str = "") -> Iterator[None]:
    """The guess is counted first and forgiven if right, so guesses made at once gain nothing."""
    now = utc_now()
    most = {hashlib.sha256(key.encode()).hexdigest(): limit for key, limit in limits.items()}

    def require_room() -> None:
        recent = select(Guess.key_hash, func.count()).where(
            Guess.key_hash.in_(most), Guess.expires_at > now
        )
        if any(count >= most[key] for key, count in db.execute(recent.group_by(Guess.key_hash))):
            raise TooFast(f"Too many wrong {what}. Wait {WINDOW_MINUTES} minutes{way_out}.")

    require_room()  # a flood that is already refused takes no lock
    db.execute(delete(Guess).where(Guess.expires_at <= now))
    require_room()
    expires_at = now + timedelta(minutes=WINDOW_MINUTES)
    guesses = [Guess(key_hash=key, expires_at=expires_at) for key in most]
    db.add_all(guesses)
    db.commit()
    yield
    for guess in guesses:
        db.delete(guess)
    db.commit()
