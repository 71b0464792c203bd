"""Export or erase what the course holds on one student."""

import io

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course.models.people import Enrolment
from grader.course.student_data import erasing, exporting
from grader.web.access import COURSE, Access, allow, may_reach
from grader.web.context import course, db, user
from grader.web.downloads import private_download
from grader.web.errors import form_page, showing_refusal
from grader.web.features import Panel

blueprint = Blueprint("student_data", __name__, url_prefix=f"{COURSE}/student-data")

_MOST_FOUND = 30


@blueprint.get("")
@allow(Access.INSTRUCTOR)
def index() -> str:
    search = request.args.get("search", "")
    found = erasing.find_students(db(), course(), search, _MOST_FOUND + 1)
    return render_template(
        "records/find.html", search=search, students=found[:_MOST_FOUND], more=found[_MOST_FOUND:]
    )


@blueprint.route("/<int:enrolment_id>", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def show(enrolment_id: int) -> ResponseReturnValue:
    student = erasing.student_by_id(db(), course(), enrolment_id)
    if request.method == "POST":
        with showing_refusal():
            erased = erasing.erase_student(db(), student, user(), request.form.get("name", ""))
            account = "and so is their account" if erased.account_too else "but keeps their account"
            flash(f"The student is erased from this course, {account}.", "good")
            if not erased.scrubbed:
                flash(
                    "The database was too busy or its disk too full to be rewritten, so its file "
                    "holds traces until the next erasure, or a backup and restore.",
                    "partial",
                )
            return redirect(url_for(".index"))
    return form_page(
        "records/student.html",
        student=student,
        counts=exporting.count_records(db(), student),
        keeps_account=erasing.keeps_account(db(), student),
    )


@blueprint.post("/<int:enrolment_id>/export")
@allow(Access.INSTRUCTOR)
def export(enrolment_id: int) -> Response:
    student = erasing.student_by_id(db(), course(), enrolment_id)
    data = exporting.export_student(db(), student, user())
    return private_download(io.BytesIO(data), f"{course().slug}-student-{student.id}.zip")


def _panel(enrolment: Enrolment) -> str:
    if enrolment.is_staff or not may_reach("student_data.show"):
        return ""
    return render_template("records/person.html", student=enrolment)


PANELS = [Panel("person", _panel)]
