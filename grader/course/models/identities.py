"""Who a user is to an LMS or a sign-in provider."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.course.models.base import Base, owned_by, utc_now
from grader.course.models.people import User


class Protocol(StrEnum):
    LTI = "lti"
    OIDC = "oidc"


class Identity(Base):
    __tablename__ = "identities"
    __table_args__ = (UniqueConstraint("protocol", "issuer", "subject"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = owned_by("users", index=True)
    protocol: Mapped[Protocol]
    issuer: Mapped[str]
    subject: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=utc_now)

    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)
