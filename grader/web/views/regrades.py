"""Tell the instructor of changed content, and take a regrade from its start to its end."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import content_changes, regrades
from grader.course.lookup import row_in
from grader.course.models.assignments import Item
from grader.course.models.submissions import Regrade
from grader.web.access import COURSE, Access, allow, may_reach
from grader.web.context import course, db, me, workers
from grader.web.features import Panel
from grader.web.paging import Page
from grader.web.views.assignments import contents

blueprint = Blueprint("regrades", __name__, url_prefix=f"{COURSE}/regrades")

_PAGES_WITH_NOTICE = {"home.index", "dashboard.index", "assignments.index", "gradebook.index"}


@blueprint.get("")
@allow(Access.STAFF)
def index() -> str:
    return render_template(
        "regrades/index.html",
        changed=content_changes.changed_items(db(), course(), contents()),
        contents=contents(),
        open_regrades=regrades.open_regrades(db(), course()),
        regrades=regrades.all_regrades(db(), course()),
    )


@blueprint.post("")
@allow(Access.INSTRUCTOR)
def start() -> ResponseReturnValue:
    regrade = regrades.start(db(), me(), contents(), request.form["exercise_id"])
    db().commit()
    workers().wake()
    return redirect(url_for(".show", regrade_id=regrade.id))


@blueprint.get("/<int:regrade_id>")
@allow(Access.STAFF)
def show(regrade_id: int) -> str:
    regrade = row_in(db(), course(), Regrade, regrade_id)
    progress = regrades.progress(db(), contents(), regrade)
    settled = regrade.approved_at or regrade.applied_at or regrade.discarded_at
    ready = not (settled or progress.left or progress.out_of_date)
    preview = regrades.preview(db(), course(), regrade) if ready else None
    page = Page(len(preview.moves) if preview else 0)
    return render_template(
        "regrades/show.html", regrade=regrade, progress=progress, preview=preview, page=page
    )


@blueprint.post("/<int:regrade_id>/apply")
@allow(Access.INSTRUCTOR)
def apply(regrade_id: int) -> ResponseReturnValue:
    regrades.apply(db(), me(), contents(), row_in(db(), course(), Regrade, regrade_id))
    workers().wake()
    return redirect(url_for(".show", regrade_id=regrade_id))


@blueprint.post("/<int:regrade_id>/discard")
@allow(Access.INSTRUCTOR)
def discard(regrade_id: int) -> ResponseReturnValue:
    regrades.discard(db(), me(), contents(), row_in(db(), course(), Regrade, regrade_id))
    db().commit()
    flash("The regrade is discarded. No mark has changed.", "good")
    return redirect(url_for(".index"))


@blueprint.post("/items/<int:item_id>/accept")
@allow(Access.INSTRUCTOR)
def accept(item_id: int) -> ResponseReturnValue:
    content_changes.accept(db(), me(), contents(), row_in(db(), course(), Item, item_id))
    db().commit()
    flash("The marks stay as they are.", "good")
    return redirect(url_for(".index"))


def _notice() -> str:
    if request.endpoint not in _PAGES_WITH_NOTICE or not may_reach("regrades.start"):
        return ""
    return render_template(
        "regrades/notice.html",
        changed=content_changes.changed_items(db(), course(), contents()),
        open_regrades=regrades.open_regrades(db(), course()),
    )


PANELS = [Panel("course-banner", _notice)]
