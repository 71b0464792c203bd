"""Register an LMS."""

import json

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.lms.lti import platforms
from grader.web.access import Access, allow
from grader.web.context import db
from grader.web.errors import form_page, showing_refusal
from grader.web.features import Panel

blueprint = Blueprint("lms_platforms", __name__, url_prefix="/admin/lms")


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<int:platform_id>", methods=["GET", "POST"])
@allow(Access.ADMIN)
def edit(platform_id: int | None = None) -> ResponseReturnValue:
    platform = None if platform_id is None else platforms.by_id(db(), platform_id)
    if request.method == "POST":
        with showing_refusal():
            saved = platforms.save(db(), request.form, platform)
            db().commit()
            flash(f"{saved.name} is registered. Its instructors can now add links.", "good")
            return redirect(url_for("admin.index"))
    urls = {
        name: url_for(f"lti.{name}", _external=True)
        for name in ("login", "launch", "choose", "jwks")
    }
    canvas = json.dumps(platforms.canvas_configuration(urls), indent=2)
    return form_page("lms/platform.html", platform=platform, urls=urls, canvas=canvas)


@blueprint.post("/<int:platform_id>/remove")
@allow(Access.ADMIN)
def remove(platform_id: int) -> ResponseReturnValue:
    platform = platforms.by_id(db(), platform_id)
    flash(f"{platform.name} is no longer registered.", "good")
    platforms.remove(db(), platform)
    db().commit()
    return redirect(url_for("admin.index"))


def _listing() -> str:
    return render_template("lms/platforms.html", platforms=platforms.registered(db()))


PANELS = [Panel("admin", _listing)]
