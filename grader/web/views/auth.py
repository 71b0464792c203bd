"""Sign in and out, change a password, and make the first administrator."""

import re

from flask import Blueprint, current_app, flash, redirect, request, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_login import logout_user

from grader.course import accounts
from grader.course.throttle import Throttle
from grader.web import access
from grader.web.access import Access, allow
from grader.web.context import db, service, user
from grader.web.errors import form_page, showing_refusal

blueprint = Blueprint("auth", __name__)

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    message = "Too many wrong passwords. Wait five minutes, then try again."
    state.app.extensions["wrong_passwords"] = Throttle(10, 300, message)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@allow(Access.ANYONE)
def sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            email = request.form["email"]
            # By both, so that no one can lock out a classmate, or a whole lecture hall.
            with _wrong_passwords().on_failure(
                (accounts.tidy_email(email)[:255], request.remote_addr)
            ):
                access.sign_in(accounts.authenticate(db(), email, request.form["password"]))
            wanted = request.args.get("next", "")
            return redirect(wanted if _OWN_PAGE.fullmatch(wanted) else url_for("courses.start"))
    return form_page("auth/sign_in.html")


@blueprint.post("/sign-out")
@allow(Access.SIGNED_IN)
def sign_out() -> ResponseReturnValue:
    logout_user()
    session.clear()
    return redirect(url_for(".sign_in"))


@blueprint.route("/account", methods=["GET", "POST"])
@allow(Access.SIGNED_IN)
def account() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            with _wrong_passwords().on_failure(user().id):
                accounts.change_password(user(), request.form["current"], request.form["password"])
            db().commit()
            access.sign_in(user())
            flash("Your password is changed, and you are signed out everywhere else.", "good")
            return redirect(url_for(".account"))
    return form_page("auth/account.html")


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@allow(Access.ANYONE)
def setup(token: str) -> ResponseReturnValue:
    accounts.require_setup_token(db(), service().secret_key, token)
    if request.method == "POST":
        with showing_refusal():
            form = request.form
            admin = accounts.create_admin(db(), form["name"], form["email"], form["password"])
            db().commit()
            access.sign_in(admin)
            return redirect(url_for("courses.new"))
    return form_page("auth/setup.html")


def _wrong_passwords() -> Throttle:
    throttle: Throttle = current_app.extensions["wrong_passwords"]
    return throttle
