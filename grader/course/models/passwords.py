"""Links that set a password, and recent wrong guesses."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by
from grader.course.models.people import User


class Purpose(StrEnum):
    INVITATION = "invitation"  # sent to the address, so using it proves the address
    RESET = "reset"  # may be handed to whoever uses the account, so it proves nothing


class PasswordLink(Base):
    __tablename__ = "password_links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[Purpose]
    user_id: Mapped[int] = owned_by("users", index=True)
    sign_in_generation: Mapped[int]  # the user's when it was made: any new password ends it
    issuer_id: Mapped[int | None] = owned_by("users")  # None for the shell
    expires_at: Mapped[datetime]

    user: Mapped[User] = relationship(foreign_keys="PasswordLink.user_id")
    issuer: Mapped[User | None] = relationship(foreign_keys="PasswordLink.issuer_id")


class Guess(Base):
    """A wrong password or join code, or one that is being checked."""

    __tablename__ = "guesses"

    id: Mapped[int] = mapped_column(primary_key=True)
    key_hash: Mapped[str] = mapped_column(index=True)
    expires_at: Mapped[datetime] = mapped_column(index=True)
