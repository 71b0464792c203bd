"""Single sign-on by OpenID Connect: the provider, and whose account its word opens."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.flask_client import FlaskIntegration, FlaskOAuth2App
from authlib.integrations.requests_client import OAuth2Session
from joserfc.errors import JoseError
from sqlalchemy.orm import Session

from grader.course import accounts, addresses, identities
from grader.course.database import BadSetting
from grader.course.errors import Refused
from grader.course.identities import Subject
from grader.course.models.identities import Protocol
from grader.course.models.people import User
from grader.lms import outbound

_ALGORITHMS = "id_token_signing_alg_values_supported"
_FAULTS = (AuthlibBaseError, JoseError, requests.RequestException, ValueError, KeyError)
_UNVERIFIED = "The sign-in was cancelled, took too long or could not be verified. Try again."


class Visitor(NamedTuple):
    """Someone whom the provider has just signed in."""

    issuer: str
    subject: str
    name: str
    email: str  # empty unless it is verified

    @property
    def who(self) -> Subject:
        return Subject(Protocol.OIDC, self.issuer, self.subject)


class _Session(OAuth2Session):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        outbound.confine(self)


class _Client(FlaskOAuth2App):
    client_cls = _Session

    def load_server_metadata(self) -> dict[str, Any]:
        metadata: dict[str, Any] = super().load_server_metadata()
        # An unsigned token is refused, even from a provider that offers them.
        offered = metadata.get(_ALGORITHMS) or ()
        metadata[_ALGORITHMS] = [each for each in offered if each != "none"] or ["RS256"]
        return metadata


class Provider:
    """Authlib keeps each sign-in's state, nonce and PKCE verifier in the browser's session."""

    def __init__(self, issuer: str) -> None:
        client_id, secret = _setting("CLIENT_ID"), _setting("CLIENT_SECRET")
        if not outbound.is_safe_url(issuer):
            raise BadSetting("GRADER_OIDC_ISSUER must be an address that starts with https://.")
        if not (client_id and secret):
            raise BadSetting("Set GRADER_OIDC_CLIENT_ID and GRADER_OIDC_CLIENT_SECRET too.")
        self.name = _setting("NAME") or "your institution"
        self._domains = _setting("TRUSTED_DOMAINS").lower().replace(",", " ").split()
        self._issuer = issuer.removesuffix("/.well-known/openid-configuration").rstrip("/")
        self._client = _Client(
            FlaskIntegration("oidc"),
            "oidc",
            client_id=client_id,
            client_secret=secret,
            server_metadata_url=f"{self._issuer}/.well-known/openid-configuration",
            client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
        )

    def begin(self, callback_url: str) -> str:
        """Where to send the browser."""
        try:
            if (named := str(self._client.load_server_metadata()["issuer"])).rstrip(
                "/"
            ) != self._issuer:
                raise Refused(f"The sign-in provider calls itself {named}, which is not as set up.")
            return self._client.authorize_redirect(callback_url).location
        except _FAULTS as error:
            raise Refused(f"The sign-in provider cannot be used: {error}") from error

    def finish(self) -> Visitor:
        """From the request with which the browser came back."""
        try:
            token = self._client.authorize_access_token()
            claims = token["userinfo"]
            issuer, subject = claims["iss"], str(claims["sub"])
            # Authlib takes a token for any audience, if it was we who asked for it.
            audience, ours = claims["aud"], self._client.client_id
            if ours not in (audience if isinstance(audience, list) else [audience]):
                raise Refused(_UNVERIFIED)
            if "email" not in claims and "userinfo_endpoint" in self._client.server_metadata:
                claims = self._client.userinfo(token=token)
            if str(claims["sub"]) != subject:
                raise Refused(_UNVERIFIED)
        except _FAULTS as error:
            raise Refused(_UNVERIFIED) from error
        email = self._verified_email(claims)
        name = str(claims.get("name") or "").strip() or email or "Unnamed"
        return Visitor(issuer, subject, name[: accounts.MAX_TEXT_CHARS], email)

    def _verified_email(self, claims: Mapping[str, Any]) -> str:
        email = accounts.tidy_email(str(claims.get("email") or ""))
        verified = claims.get("email_verified", email.rpartition("@")[2] in self._domains)
        return email if verified in (True, "true") and accounts.is_email(email) else ""


def configured_provider() -> Provider | None:
    """Raises BadSetting."""
    return Provider(issuer) if (issuer := _setting("ISSUER")) else None


def account_for(db: Session, visitor: Visitor, signed_in: User | None) -> User | None:
    """None if the visitor must first say whether some account is theirs."""
    if user := identities.user_of(db, visitor.who):
        return user
    holder = accounts.user_by_email(db, visitor.email)
    if not visitor.email or (holder and holder.self_claimed):
        return None
    if holder and holder is signed_in:
        return claim(db, visitor, holder)
    return None if may_claim(db, visitor, signed_in) else by_address(db, visitor)


def may_claim(db: Session, visitor: Visitor, signed_in: User | None) -> bool:
    return signed_in is not None and not identities.is_someone_else(db, visitor.who, signed_in)


def by_address(db: Session, visitor: Visitor) -> User:
    """The roster's account or a new one. An account that merely claims the address loses it."""
    if not visitor.email:
        raise Refused("Your institution did not confirm your email address.")
    return _take_over(db, visitor, addresses.owner_of(db, visitor.name, visitor.email))


def claim(db: Session, visitor: Visitor, signed_in: User) -> User:
    """The visitor has also signed in to this account, and says that it is theirs."""
    owner = accounts.vouched_user(db, visitor.email)
    if owner and identities.is_lms_only(db, signed_in):
        identities.absorb(db, signed_in, into=_take_over(db, visitor, owner))
        return owner
    identities.connect(db, visitor.who, signed_in)
    if signed_in.email == visitor.email:
        addresses.confirm(db, signed_in)
    return signed_in


def _take_over(db: Session, visitor: Visitor, user: User) -> User:
    """The visitor has shown the account's address, but not its password."""
    identities.connect(db, visitor.who, user)
    identities.shut_out_others(user)
    return user


def _setting(name: str) -> str:
    return os.environ.get(f"GRADER_OIDC_{name}", "").strip()
