"""The gradebook: on the page, as CSV, and entered in a file from Canvas or Moodle."""

import base64
import io
import zlib

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from grader.course import courses
from grader.course.contents import contents_of
from grader.course.errors import Refused
from grader.course.gradebook import Gradebook, cautions
from grader.lms.course_marks import Transfer
from grader.lms.gradebook import MAX_BYTES
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, service
from grader.web.downloads import private_download
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry
from grader.web.paging import Page

blueprint = Blueprint("gradebook", __name__, url_prefix=COURSE)
NAV = [NavEntry("Gradebook", "gradebook.index", order=60, also=("similarity", "student_data"))]


@blueprint.get("/gradebook")
@allow(Access.STAFF)
def index() -> str:
    search, by_item = request.args.get("search", ""), "items" in request.args
    page = Page(courses.count_students(db(), course(), search))
    students = courses.students(db(), course(), search, page.offset, page.size)
    return render_template(
        "gradebook/index.html",
        search=search,
        by_item=by_item,
        page=page,
        book=Gradebook(db(), course(), contents_of(service().catalog), students, by_item=by_item),
        cautions=cautions(db(), course()),
    )


@blueprint.get("/gradebook.csv")
@allow(Access.STAFF)
def download() -> Response:
    # Without the byte-order mark, Excel garbles accents.
    return _csv_file(_whole(by_item="items" in request.args).csv().encode("utf-8-sig"), "gradebook")


@blueprint.route("/gradebook/lms", methods=["GET", "POST"])
@allow(Access.STAFF)
def for_lms() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            return _transfer()
    return form_page("gradebook/upload.html")


def _transfer() -> ResponseReturnValue:
    """The file travels in the form from step to step, so that the service keeps no copy."""
    upload = request.files.get("file")
    data = upload.read(MAX_BYTES + 1) if upload else _unpacked(request.form.get("packed", ""))
    if not data:
        raise Refused("Choose the file that you downloaded from Canvas or Moodle.")
    transfer = Transfer(_whole(), data)
    typed = {each.place: request.form.get(f"column-{each.place}", "") for each in transfer.columns}
    chosen = transfer.suggested() if upload else typed
    filled, account = transfer.fill(chosen, zero_missing="zero_missing" in request.form)
    if account and "download" in request.form:
        return _csv_file(filled, transfer.file.lms.lower())
    return render_template(
        "gradebook/transfer.html",
        transfer=transfer,
        chosen=chosen,
        account=account,
        packed=base64.urlsafe_b64encode(zlib.compress(data)).decode(),
    )


def _unpacked(packed: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), MAX_BYTES + 1)
    except (zlib.error, ValueError):
        abort(400)


def _whole(*, by_item: bool = False) -> Gradebook:
    return Gradebook(db(), course(), contents_of(service().catalog), by_item=by_item)


def _csv_file(data: bytes, what: str) -> Response:
    return private_download(io.BytesIO(data), f"{course().slug}-{what}.csv")
