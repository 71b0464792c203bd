"""Users and their passwords."""

import hmac
import os
import re
import secrets
import threading
from functools import cache

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from grader.course.errors import NotFound, Refused
from grader.course.models.people import User

MIN_PASSWORD_CHARS = 8
MAX_TEXT_CHARS = 200
ADDRESS_TAKEN = (
    "That email address already has an account. Sign in first or, if you have no password, "
    "ask your instructor for an invitation link."
)

_EMAIL = re.compile(r'[^@\s\0<>(),;:"]{1,64}@[^@\s\0<>(),;:"]{1,190}')
# Each hash takes 32 MB, and a whole lecture hall may sign in at once.
_hashing = threading.BoundedSemaphore(2)


def passwords_on() -> bool:
    """Off, there is no password sign-in, no joining by code and no link that sets a password."""
    setting = os.environ.get("GRADER_PASSWORDS", "on")
    return setting.strip().lower() not in ("off", "no", "false", "0")


def require_passwords() -> None:
    if not passwords_on():
        raise Refused("Passwords are turned off here. People sign in through their institution.")


def one_line(text: str, what: str, *, required: bool = True) -> str:
    """A typed name or title, tidied."""
    line = " ".join(text.replace("\0", " ").split())
    if len(line) > MAX_TEXT_CHARS or (required and not line):
        raise Refused(f"Give {what}, of at most {MAX_TEXT_CHARS} characters.")
    return line


def tidy_email(email: str) -> str:
    return email.strip().lower()


def is_email(text: str) -> bool:
    return bool(_EMAIL.fullmatch(text)) and text.isprintable()


def valid_email(email: str) -> str:
    if not is_email(email := tidy_email(email)):
        raise Refused(f"{email[:80]!r} does not look like an email address.")
    return email


def user_by_email(db: Session, email: str) -> User | None:
    """Whoever signs in with the address, which may not be its owner: see `User.self_claimed`."""
    return db.scalar(select(User).where(User.email == tidy_email(email)))


def vouched_user(db: Session, email: str) -> User | None:
    """The account of the address's owner, if there is one."""
    user = user_by_email(db, email)
    return user if user and user.email_vouched else None


def create_user(
    db: Session, name: str, email: str | None, password: str | None = None, *, vouched: bool = False
) -> User:
    """Without a password the user cannot sign in with one."""
    user = User(name=one_line(name, "a name"), sign_in_generation=0)
    if email is not None:
        user.email, user.email_vouched = valid_email(email), vouched
    if password is not None:
        set_password(user, password)
    db.add(user)
    try:
        db.flush()
    except IntegrityError:
        db.rollback()
        raise Refused(ADDRESS_TAKEN) from None
    return user


def check_new_password(password: str) -> None:
    require_passwords()
    if len(password) < MIN_PASSWORD_CHARS:
        raise Refused(f"A password needs at least {MIN_PASSWORD_CHARS} characters.")


def hash_password(password: str) -> str:
    check_new_password(password)
    with _hashing:
        return generate_password_hash(password)


def set_password(user: User, password: str) -> None:
    set_password_hash(user, hash_password(password))


def set_password_hash(user: User, password_hash: str) -> None:
    """Ends all of the user's sign-ins and password links."""
    user.password_hash = password_hash
    user.sign_in_generation += 1


def clear_password(user: User) -> None:
    """Ends all of the user's sign-ins and password links."""
    user.password_hash = None
    user.sign_in_generation += 1


def change_password(user: User, current: str, new: str) -> None:
    if not _matches(user, current):
        raise Refused("The current password is not right.")
    set_password(user, new)


def authenticate(db: Session, email: str, password: str) -> User:
    require_passwords()
    user = user_by_email(db, email)
    if not _matches(user, password) or user is None:
        raise Refused("That email address and password do not match.")
    return user


def sign_in_token(user: User) -> str:
    """What a signed cookie holds."""
    return f"{user.id}:{user.sign_in_generation}"


def user_by_token(db: Session, token: str) -> User | None:
    user = db.get(User, int(token.partition(":")[0]))
    return user if user and sign_in_token(user) == token else None


def setup_token(db: Session, secret_key: str) -> str | None:
    """The secret in the link that makes the first administrator, while there is none."""
    if db.scalar(select(User.id).where(User.is_admin).limit(1)):
        return None
    return hmac.new(secret_key.encode(), b"first administrator", "sha256").hexdigest()[:32]


def require_setup_token(db: Session, secret_key: str, token: str) -> None:
    right = setup_token(db, secret_key)
    if right is None or not hmac.compare_digest(right.encode(), token.encode()):
        raise NotFound


def _matches(user: User | None, password: str) -> bool:
    """Takes as long for an unknown user, so that its speed tells nothing."""
    with _hashing:
        return check_password_hash((user and user.password_hash) or _unknowable_hash(), password)


@cache
def _unknowable_hash() -> str:
    return generate_password_hash(secrets.token_hex())
