"""Import a roster. The preview's form carries the rows, so nothing is stored before it is sent."""

import msgspec
from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import roster
from grader.course.errors import Refused
from grader.lms.roster import MAX_BYTES, Roster, read_roster
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, user
from grader.web.errors import form_page, showing_refusal

blueprint = Blueprint("roster", __name__, url_prefix=f"{COURSE}/people/import")


@blueprint.route("", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def upload() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            data = request.files["file"].read(MAX_BYTES + 1)
            return _preview(read_roster(data, domain=request.form.get("domain", "")))
    return form_page("roster/upload.html")


@blueprint.post("/apply")
@allow(Access.INSTRUCTOR)
def apply() -> ResponseReturnValue:
    try:
        read = msgspec.json.decode(request.form["roster"], type=Roster)
    except msgspec.DecodeError:
        raise Refused("The preview was damaged. Upload the file again.") from None
    with showing_refusal():
        done = roster.import_roster(db(), course(), user(), read.entries, sync=_sync())
        db().commit()
        flash(f"The roster is imported: {done.summary}.", "good")
        return redirect(url_for("people.index"))
    return _preview(read)


def _preview(read: Roster) -> ResponseReturnValue:
    return form_page(
        "roster/preview.html",
        planned=roster.Import(db(), course(), user(), read.entries, sync=_sync()),
        Action=roster.Action,
        notes=read.notes,
        sync=_sync(),
        carried=msgspec.json.encode(read).decode(),
    )


def _sync() -> bool:
    return "sync" in request.form
