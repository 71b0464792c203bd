"""Begin a login, and verify the launch that answers it.

A launch is a post from another site, which carries none of our cookies. So it is only verified and
stored, under a fresh ticket that goes to the browser that posted it. Signing in then takes both
that ticket and the cookie set at the login: neither half can be planted in another's browser.
"""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

import msgspec
from itsdangerous import BadData, URLSafeTimedSerializer
from joserfc import jwt
from joserfc.errors import ExpiredTokenError, JoseError
from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.course.errors import Refused
from grader.course.models.base import utc_now
from grader.course.models.lti import Platform, StoredLaunch
from grader.lms import outbound
from grader.lms.lti import keys
from grader.lms.lti.claims import Claims

LIFETIME = timedelta(minutes=30)  # of a ticket; longer than a login's, so its nonce stays spent
_LOGIN_SECONDS = 600
_CLOCK_SKEW_SECONDS = 60
_STALE = "This link has been used or is too old. Open it again from your LMS."


class BadLaunch(Refused):
    """The request is not one that a registered platform made for this browser, just now."""


class Login(NamedTuple):
    url: str  # the platform's, to send the browser to
    nonce: str
    browser_secret: str


@dataclass(frozen=True)
class Launch:
    platform: Platform
    claims: Claims
    nonce: str
    ticket: str

    def require_browser(self, secret: str) -> None:
        if not secrets.compare_digest(_digest(secret), self.nonce):
            raise BadLaunch(
                "This browser did not start this launch, or it blocks cookies. "
                "Open the link from your LMS again, in a new window."
            )


def platform_for(db: Session, asked: Mapping[str, str]) -> Platform:
    issuer, client_id = asked.get("iss", ""), asked.get("client_id")
    known = db.scalars(select(Platform).filter_by(issuer=issuer)) if issuer.isprintable() else ()
    found = [each for each in known if not client_id or each.client_id == client_id]
    if len(found) != 1:
        raise BadLaunch("This LMS is not registered here. An administrator can register it.")
    if not asked.get("login_hint"):
        raise BadLaunch("The LMS did not say who is signing in.")
    return found[0]


def begin(platform: Platform, asked: Mapping[str, str], launch_url: str, secret_key: str) -> Login:
    """Stores nothing, since anyone may ask."""
    secret = secrets.token_urlsafe(24)
    nonce = _digest(secret)
    url = outbound.with_query(
        platform.authorization_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=launch_url,
        state=_states(secret_key).dumps([platform.id, nonce]),
        nonce=nonce,
        **{hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if hint in asked},
    )
    return Login(url, nonce, secret)


def accept(db: Session, posted: Mapping[str, str], secret_key: str) -> Launch:
    """Verify a launch, spend its nonce, and commit."""
    try:
        platform_id, nonce = _states(secret_key).loads(posted.get("state", ""), _LOGIN_SECONDS)
    except BadData:
        raise BadLaunch(_STALE) from None
    if (platform := db.get(Platform, platform_id)) is None:
        raise BadLaunch(_STALE)
    if error := posted.get("error"):
        raise BadLaunch(f"The LMS turned the launch down ({error[:80]}). Open it there again.")
    claims = _verified(platform, posted.get("id_token", ""), nonce)
    ticket = secrets.token_urlsafe(24)
    db.execute(delete(StoredLaunch).where(StoredLaunch.expires_at < utc_now()))
    db.add(
        StoredLaunch(
            nonce=nonce,
            ticket_hash=_digest(ticket),
            platform_id=platform.id,
            claims_json=msgspec.json.encode(claims).decode(),
            expires_at=utc_now() + LIFETIME,
        )
    )
    try:
        db.commit()
    except IntegrityError:
        db.rollback()
        raise BadLaunch(_STALE) from None
    return Launch(platform, claims, nonce, ticket)


def resume(db: Session, ticket: str, *, choosing: bool) -> Launch:
    stored = db.scalar(select(StoredLaunch).filter_by(ticket_hash=_digest(ticket)))
    if stored is None or stored.claims_json is None or stored.expires_at < utc_now():
        raise BadLaunch(_STALE)
    claims = msgspec.json.decode(stored.claims_json, type=Claims)
    if claims.is_choosing != choosing:
        raise BadLaunch(_STALE)
    return Launch(db.get_one(Platform, stored.platform_id), claims, stored.nonce, ticket)


def spend(db: Session, launch: Launch) -> None:
    """The ticket works no more, and what the LMS said of the person is forgotten."""
    live = update(StoredLaunch).filter_by(nonce=launch.nonce).where(StoredLaunch.claims_json != "")
    if not db.connection().execute(live.values(claims_json=None)).rowcount:
        raise BadLaunch(_STALE)


def _verified(platform: Platform, token: str, nonce: str) -> Claims:
    try:
        said = keys.verified_claims(token, platform.keys_url)
    except outbound.RemoteFault as fault:
        raise BadLaunch(f"The LMS's keys could not be fetched. {fault}") from fault
    except (JoseError, ValueError, TypeError, RecursionError) as error:
        raise BadLaunch("The launch's signature could not be verified.") from error
    try:
        jwt.JWTClaimsRegistry(
            leeway=_CLOCK_SKEW_SECONDS,
            iss={"essential": True, "value": platform.issuer},
            nonce={"essential": True, "value": nonce},
            exp={"essential": True},
            iat={"essential": True},
        ).validate(said)
        claims = msgspec.convert(said, Claims)
    except ExpiredTokenError:
        raise BadLaunch("The launch has expired. Open it again from your LMS.") from None
    except (JoseError, msgspec.ValidationError) as error:
        raise BadLaunch(f"The launch is not valid: {str(error)[:200]}.") from error
    ours = platform.client_id
    if said.get("aud") not in (ours, [ours]) or said.get("azp", ours) != ours:
        raise BadLaunch("The launch is meant for another tool.")
    if claims.deployment_id not in platform.deployment_ids.split():
        raise BadLaunch(
            f"The deployment {claims.deployment_id[:80]} is not registered here. "
            f"An administrator can add it to {platform.name}."
        )
    if not (claims.deep_linking if claims.is_choosing else claims.resource_link):
        raise BadLaunch("The launch is not valid: it does not say what to open.")
    _check_urls(platform, claims)
    return claims


def _check_urls(platform: Platform, claims: Claims) -> None:
    """Only a platform that is itself on this host may send us to this host."""
    returning = claims.deep_linking.deep_link_return_url if claims.deep_linking else None
    services = (
        claims.grades.lineitem,
        claims.grades.lineitems,
        claims.roster.context_memberships_url,
    )
    local = outbound.is_loopback(platform.token_url)
    for url in filter(None, (returning, *services)):
        if not outbound.is_safe_url(url) or (outbound.is_loopback(url) and not local):
            raise BadLaunch("The launch names an address that is not HTTPS, or is on loopback.")


def _states(secret_key: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(secret_key, salt="lti state")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
