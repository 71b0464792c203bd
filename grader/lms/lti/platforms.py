"""The LMSs that an administrator has registered."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.course.accounts import one_line
from grader.course.errors import NotFound, Refused
from grader.course.models.lti import Platform
from grader.lms import outbound
from grader.lms.lti.claims import SCOPES

CANVAS_ISSUER = "https://canvas.instructure.com"
_URLS = {
    "authorization_url": "authorization URL",
    "keys_url": "key set URL",
    "token_url": "token URL",
}
_CANVAS_PATHS = "/api/lti/authorize_redirect", "/api/lti/security/jwks", "/login/oauth2/token"
_MOODLE_PATHS = "/mod/lti/auth.php", "/mod/lti/certs.php", "/mod/lti/token.php"


def registered(db: Session) -> Sequence[Platform]:
    return db.scalars(select(Platform).order_by(Platform.id)).all()


def by_id(db: Session, platform_id: int) -> Platform:
    if platform := db.get(Platform, platform_id):
        return platform
    raise NotFound


def save(db: Session, typed: Mapping[str, str], platform: Platform | None = None) -> Platform:
    """URLs that are left empty become hosted Canvas's for its issuer, and else Moodle's."""

    def line(field: str, what: str, *, required: bool = True) -> str:
        return one_line(typed.get(field, ""), what, required=required)

    issuer = line("issuer", "the issuer")
    if not typed.get("authorization_url", "").strip():
        issuer = issuer.rstrip("/")  # neither Canvas's nor Moodle's ends with one
    values: dict[str, Any] = {
        "name": line("name", "a name"),
        "issuer": issuer,
        "client_id": line("client_id", "the client id"),
        "deployment_ids": " ".join(typed.get("deployment_ids", "").replace(",", " ").split()),
        "token_audience": line("token_audience", "the token audience", required=False),
        "instructors_create_courses": bool(typed.get("instructors_create_courses")),
    }
    if not values["deployment_ids"] or not values["deployment_ids"].isprintable():
        raise Refused("Give at least one deployment id.")
    canvas = issuer == CANVAS_ISSUER
    site, paths = (
        ("https://sso.canvaslms.com", _CANVAS_PATHS) if canvas else (issuer, _MOODLE_PATHS)
    )
    for (field, what), path in zip(_URLS.items(), paths, strict=True):
        values[field] = line(field, f"the {what}", required=False) or site + path
        if not outbound.is_safe_url(values[field]):
            raise Refused(f"The {what} must start with https://, which {values[field]} does not.")
    same = db.scalar(select(Platform).filter_by(issuer=issuer, client_id=values["client_id"]))
    if same and same is not platform:
        raise Refused(f"{same.name} already has that issuer and client id.")
    db.add(platform := platform or Platform())
    for field, value in values.items():
        setattr(platform, field, value)
    db.flush()
    return platform


def remove(db: Session, platform: Platform) -> None:
    """Its courses are disconnected. Accounts and work stay."""
    db.execute(delete(Platform).filter_by(id=platform.id))


def canvas_configuration(urls: Mapping[str, str]) -> dict[str, Any]:
    """What a Canvas developer key takes under "Paste JSON"."""
    choosing = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": urls["choose"]}
    opening = {"message_type": "LtiResourceLinkRequest", "windowTarget": "_blank"}
    placements = [
        {"placement": "assignment_selection", **choosing},
        {"placement": "link_selection", **choosing},
        {"placement": "course_navigation", "default": "disabled", **opening},
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(urls["launch"]).netloc,
        "privacy_level": "public",
        "settings": {"text": "Grader", "placements": placements},
    }
    return {
        "title": "Grader",
        "description": "Exercises and quizzes with instant feedback",
        "oidc_initiation_url": urls["login"],
        "target_link_uri": urls["launch"],
        "public_jwk_url": urls["jwks"],
        "scopes": list(SCOPES),
        "extensions": [extension],
    }
