"""Sign in and out, set or change a password, and make the first administrator."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import logout_user

from grader.course import accounts, administration, courses, guesses, links
from grader.course.errors import NotFound
from grader.web import access, known_browser
from grader.web.access import Access, allow
from grader.web.context import db, service, user
from grader.web.errors import form_page, showing_refusal

blueprint = Blueprint("auth", __name__)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@allow(Access.ANYONE)
def sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            email, password = request.form["email"], request.form["password"]
            source = request.remote_addr or ""
            access.sign_in(guesses.sign_in(db(), email, password, source, known_browser.read()))
            wanted = request.args.get("next", "")
            return redirect(wanted if access.is_own_page(wanted) else url_for("courses.start"))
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
            guesses.change_password(db(), user(), request.form["current"], request.form["password"])
            access.sign_in(user())
            flash("Your password is changed, and you are signed out everywhere else.", "good")
            return redirect(url_for(".account"))
    return form_page("auth/account.html")


@blueprint.route("/password/<token>", methods=["GET", "POST"])
@allow(Access.ANYONE)
def use_link(token: str) -> ResponseReturnValue:
    try:
        link = links.find(db(), token)
    except NotFound:
        return render_template("auth/dead_link.html"), 404
    if request.method == "POST":
        with showing_refusal():
            form = request.form
            made_it = {"yes": True, "no": False}.get(form.get("made_it", ""))
            owner = links.redeem(
                db(), token, form["password"], email=form.get("email", ""), made_it=made_it
            )
            db().commit()
            access.sign_in(owner)
            flash(f"Your password is set. From now on, sign in as {owner.email}.", "good")
            return redirect(url_for("courses.start"))
    return form_page("auth/use_link.html", link=link, disputable=links.is_disputable(link))


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@allow(Access.ANYONE)
def setup(token: str) -> ResponseReturnValue:
    accounts.require_setup_token(db(), service().secret_key, token)
    if request.method == "POST":
        with showing_refusal():
            form = request.form
            admin = administration.create_first_admin(
                db(), form["name"], form["email"], form.get("password", "")
            )
            db().commit()
            access.sign_in(admin)
            teaching = courses.enrolments_of(db(), admin)
            return redirect(url_for("courses.start" if teaching else "courses.new"))
    return form_page("auth/setup.html")
