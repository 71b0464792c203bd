"""A course's title, zone, open practice, join code and seed."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import courses
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, user
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry

blueprint = Blueprint("settings", __name__, url_prefix=f"{COURSE}/settings")
NAV = [NavEntry("Settings", "settings.index", order=90, also=("lms_course",))]


@blueprint.route("", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def index() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            courses.change_settings(
                db(),
                course(),
                user(),
                title=request.form["title"],
                zone_name=request.form["zone"],
                open_practice="open_practice" in request.form,
            )
            db().commit()
            flash("Saved.", "good")
            return redirect(url_for(".index"))
    return form_page("settings/index.html", zones=courses.zone_names().values())


@blueprint.post("/join-code")
@allow(Access.INSTRUCTOR)
def join_code() -> ResponseReturnValue:
    is_open = "off" not in request.form
    courses.set_joining(db(), course(), user(), is_open=is_open)
    db().commit()
    flash("There is a new join code." if is_open else "The join code is off.", "good")
    return redirect(url_for(".index"))
