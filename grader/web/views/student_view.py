"""Let staff see the course as a student does.

For each request, their own enrolment takes the student's role in memory. So every page and rule
treats them as a student without knowing of this, and their work stays out of the class's figures.
"""

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.course.student_view import act_as_student
from grader.web.access import COURSE, Access, allow, may_reach
from grader.web.context import db, me
from grader.web.features import Panel

blueprint = Blueprint("student_view", __name__, url_prefix=f"{COURSE}/student-view")

_KEY = "student_view_of"  # an enrolment's id


@blueprint.before_app_request
def _take_the_role() -> ResponseReturnValue | None:
    if not g.get("me") or session.get(_KEY) != me().id or not me().is_staff:
        return None
    if request.endpoint == "student_view.enter":  # a second click
        return None
    g.student_view = True
    act_as_student(db(), me())
    if may_reach(request.endpoint or ""):
        return None
    if request.method != "GET":
        abort(403)
    flash("Students cannot open that page. Go back to the staff view first.", "info")
    return redirect(url_for("home.index"))


@blueprint.post("")
@allow(Access.STAFF)
def enter() -> ResponseReturnValue:
    session[_KEY] = me().id
    return redirect(url_for("home.index"))


@blueprint.post("/leave")
@allow(Access.MEMBER)
def leave() -> ResponseReturnValue:
    session.pop(_KEY, None)
    return redirect(url_for("assignments.index"))


def _banner() -> str:
    return render_template("assignments/student_view.html") if g.get("student_view") else ""


PANELS = [Panel("course-banner", _banner, order=0)]
