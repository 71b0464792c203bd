"""A course's connection to an LMS: its roster, and the scores that it is owed."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.lms.lti import connections, platforms, roster, status, twins
from grader.web.access import COURSE, Access, allow, may_reach
from grader.web.context import course, db, me, service, user
from grader.web.errors import showing_refusal
from grader.web.features import Panel
from grader.web.paging import Page

blueprint = Blueprint("lms_course", __name__, url_prefix=f"{COURSE}/lms")

_WARNED_PAGES = ("dashboard.index", "people.index", "gradebook.index")
_MOST_TWINS_SHOWN = 200


@blueprint.get("")
@allow(Access.INSTRUCTOR)
def index() -> str:
    if not (connected := connections.connected_to(db(), course())):
        return render_template("lms/unconnected.html", **_code())
    page, pairs = Page(status.count_unsent(db(), course())), twins.find(db(), course())
    return render_template(
        "lms/course.html",
        connected=connected,
        columns=status.of_columns(db(), course()),
        page=page,
        unsent=status.unsent(db(), course(), page.offset, page.size),
        pairs=pairs[:_MOST_TWINS_SHOWN],
        pair_count=len(pairs),
        outsiders=twins.outsiders(db(), course()),
        **_code(),
    )


@blueprint.post("/<int:lms_course_id>/sync")
@allow(Access.INSTRUCTOR)
def sync(lms_course_id: int) -> ResponseReturnValue:
    lms_course = connections.by_id(db(), course(), lms_course_id)
    with showing_refusal():
        flash(str(roster.sync(db(), lms_course, user())), "good")
    return redirect(url_for(".index"))


@blueprint.post("/<int:lms_course_id>/disconnect")
@allow(Access.INSTRUCTOR)
def disconnect(lms_course_id: int) -> ResponseReturnValue:
    connections.disconnect(db(), connections.by_id(db(), course(), lms_course_id), user())
    return _done("Disconnected. People and their work are still here.")


@blueprint.post("/twins")
@allow(Access.INSTRUCTOR)
def settle_twins() -> ResponseReturnValue:
    ticked = set(request.form.getlist("pair"))
    if "apart" in request.form:
        twins.keep_apart(db(), course(), ticked)
        return _done("The ticked pairs are kept as different people.")
    return _done(f"Pairs joined: {twins.join(db(), course(), ticked, user())}.")


@blueprint.post("/send")
@allow(Access.INSTRUCTOR)
def send() -> ResponseReturnValue:
    status.send_again(db(), course(), user(), everything="everything" in request.form)
    return _done("Sending. Reload this page to see how it goes.")


def _done(message: str) -> ResponseReturnValue:
    db().commit()
    flash(message, "good")
    return redirect(url_for(".index"))


def _code() -> dict[str, object]:
    return {
        "code": connections.code_for(me(), service().secret_key),
        "minutes": connections.CODE_MINUTES,
        "registered": bool(platforms.registered(db())),
    }


def _in_settings() -> str:
    if not platforms.registered(db()):
        return ""
    return render_template("lms/settings.html", connected=connections.connected_to(db(), course()))


def _warnings() -> str:
    if request.endpoint not in _WARNED_PAGES or not may_reach("lms_course.index"):
        return ""
    if not connections.connected_to(db(), course()):
        return ""
    failing = status.count_unsent(db(), course(), failing=True)
    return render_template("lms/warnings.html", failing=failing, pairs=twins.find(db(), course()))


PANELS = [Panel("settings", _in_settings), Panel("course-banner", _warnings)]
