"""Who may reach each route. A route that states no rule is closed to everyone.

A course's routes sit under `COURSE`. The slug never reaches the view, which calls `course()` and
`me()`, and `url_for` fills it in.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

from flask import Flask, abort, current_app, g, request
from flask_login import LoginManager, UserMixin, login_user
from flask_wtf.csrf import CSRFProtect

from grader.course import accounts, courses
from grader.course.models.people import Enrolment, Role, User
from grader.web import known_browser
from grader.web.context import db, signed_in_user

COURSE = "/c/<slug>"

_View = TypeVar("_View", bound=Callable[..., Any])
_csrf = CSRFProtect()


class Access(Enum):
    ANYONE = auto()
    SIGNED_IN = auto()
    CREATOR = auto()  # of courses: an administrator, or someone whom one has named
    ADMIN = auto()  # of the installation, which gives no rights within a course
    MEMBER = auto()
    STAFF = auto()
    INSTRUCTOR = auto()


COURSE_ROLES = {
    Access.MEMBER: set(Role),
    Access.STAFF: {Role.ASSISTANT, Role.INSTRUCTOR},
    Access.INSTRUCTOR: {Role.INSTRUCTOR},
}


def allow(access: Access, *, csrf: bool = True) -> Callable[[_View], _View]:
    """Turn `csrf` off only for a post from another site that proves itself in some other way."""

    def state(view: _View) -> _View:
        vars(view).update(access=access, csrf=csrf)
        return view

    return state


def rule_of(app: Flask, endpoint: str) -> Access | None:
    if endpoint.rpartition(".")[2] == "static":
        return Access.ANYONE
    return getattr(app.view_functions[endpoint], "access", None)


def may_reach(endpoint: str) -> bool:
    """For showing a link only to those whom it lets in."""
    return _permits(rule_of(current_app, endpoint), signed_in_user(), g.get("me"))


def is_own_page(address: str) -> bool:
    """Whether it is safe to send someone there after they sign in."""
    return bool(re.fullmatch(r"/(?![/\\])[!-~]*", address))


def sign_in(user: User) -> None:
    login_user(_SignedIn(user))
    known_browser.remember(accounts.sign_in_token(user))


def protect(app: Flask) -> None:
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    _csrf.init_app(app)
    manager = LoginManager(app, add_context_processor=False)
    manager.session_protection = None  # it signs out a laptop that moves between networks
    manager.user_loader(_load_user)
    app.url_value_preprocessor(_take_slug)
    app.url_defaults(_fill_slug)
    app.before_request(_guard)
    app.jinja_env.globals.update(may_reach=may_reach, passwords_on=accounts.passwords_on)


class _SignedIn(UserMixin):  # type: ignore[misc]
    def __init__(self, user: User) -> None:
        self.user = user
        self.id = accounts.sign_in_token(user)


def _load_user(token: str) -> _SignedIn | None:
    user = accounts.user_by_token(db(), token)
    return _SignedIn(user) if user else None


def _take_slug(_: str | None, values: dict[str, Any] | None) -> None:
    g.slug = values.pop("slug", None) if values else None


def _fill_slug(endpoint: str, values: dict[str, Any]) -> None:
    if g.get("slug") and current_app.url_map.is_endpoint_expecting(endpoint, "slug"):
        values.setdefault("slug", g.slug)


def _guard() -> None:
    if request.endpoint is None:
        return
    access = rule_of(current_app, request.endpoint)
    if access is not Access.ANYONE:
        user = signed_in_user() or abort(401)
        if access in COURSE_ROLES:
            mine = courses.enrolments_of(db(), user)
            g.me = next((each for each in mine if each.course.slug == g.slug), None) or abort(404)
        if not _permits(access, user, g.get("me")):
            abort(403)
    if getattr(current_app.view_functions[request.endpoint], "csrf", True):
        _csrf.protect()


def _permits(access: Access | None, user: User | None, enrolment: Enrolment | None) -> bool:
    if access is None or user is None:
        return access is Access.ANYONE
    if access in COURSE_ROLES:
        return enrolment is not None and enrolment.role in COURSE_ROLES[access]
    if access is Access.CREATOR:
        return user.is_admin or user.may_create_courses
    return access is not Access.ADMIN or user.is_admin
