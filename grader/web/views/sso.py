"""Sign in through the institution's OpenID Connect provider."""

import time

from flask import (
    Blueprint,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from grader.course import accounts, identities
from grader.course.models.identities import Protocol
from grader.course.models.people import User
from grader.lms import oidc
from grader.web import access
from grader.web.access import Access, allow
from grader.web.context import db, signed_in_user, user
from grader.web.errors import form_page, showing_refusal
from grader.web.features import Panel

blueprint = Blueprint("sso", __name__, url_prefix="/sso")

_NEXT, _VISITOR = "sso_next", "sso_visitor"
_ANSWER_SECONDS = 900


@blueprint.record_once
def _configure(state: BlueprintSetupState) -> None:
    state.app.extensions["oidc"] = oidc.configured_provider()


def is_on() -> bool:
    return current_app.extensions["oidc"] is not None


@blueprint.get("/start")
@allow(Access.ANYONE)
def start() -> ResponseReturnValue:
    provider, wanted = _provider(), request.args.get("next", "")
    session[_NEXT] = wanted if access.is_own_page(wanted) and len(wanted) < 300 else None
    with showing_refusal():
        return redirect(provider.begin(url_for(".callback", _external=True)))
    return redirect(url_for("auth.sign_in"))


@blueprint.get("/callback")
@allow(Access.ANYONE)
def callback() -> ResponseReturnValue:
    with showing_refusal():
        visitor = _provider().finish()
        if found := oidc.account_for(db(), visitor, signed_in_user()):
            return _sign_in(found)
        session[_VISITOR] = [time.time() + _ANSWER_SECONDS, *visitor]
        return redirect(url_for(".account"))
    return redirect(url_for("auth.sign_in"))


@blueprint.route("/account", methods=["GET", "POST"])
@allow(Access.ANYONE)
def account() -> ResponseReturnValue:
    """For a first sign-in that does not by itself say which account is meant."""
    provider, (good_until, *said) = _provider(), session.get(_VISITOR, [0])
    if good_until < time.time():
        return redirect(url_for("auth.sign_in"))
    visitor, present = oidc.Visitor(*said), signed_in_user()
    candidate = present if oidc.may_claim(db(), visitor, present) else None
    if request.method == "POST":
        with showing_refusal():
            answer = request.form.get("account")
            if candidate and answer == str(candidate.id):
                return _sign_in(oidc.claim(db(), visitor, candidate))
            if answer == "new":
                return _sign_in(oidc.by_address(db(), visitor))
    holder = accounts.user_by_email(db(), visitor.email)
    return form_page(
        "sso/account.html",
        provider=provider,
        visitor=visitor,
        candidate=candidate,
        disputed=bool(holder and holder.self_claimed),
    )


def _sign_in(found: User) -> ResponseReturnValue:
    db().commit()
    session.pop(_VISITOR, None)
    access.sign_in(found)
    return redirect(session.pop(_NEXT, None) or url_for("courses.start"))


def _provider() -> oidc.Provider:
    provider: oidc.Provider = current_app.extensions["oidc"] or abort(404)
    return provider


def _button() -> str:
    return render_template("sso/button.html", provider=_provider()) if is_on() else ""


def _on_account_page() -> str:
    if not is_on():
        return ""
    known = {each.protocol for each in identities.identities_of(db(), user())}
    return render_template("sso/panel.html", provider=_provider(), connected=Protocol.OIDC in known)


PANELS = [Panel("sign-in", _button), Panel("account", _on_account_page)]
