"""For one student: an extension, an override or comment, and handing in their work."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import corrections, courses
from grader.course.errors import Refused
from grader.course.lookup import row_in
from grader.course.marks import Mark, mark_of
from grader.course.models.assignments import Assignment, Item, Kind
from grader.course.models.people import Enrolment
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, me, service, workers
from grader.web.errors import form_page, showing_refusal
from grader.web.features import Panel
from grader.web.views.assignments import asking_first, contents
from grader.web.views.exercise import sent_sources

blueprint = Blueprint("corrections", __name__, url_prefix=f"{COURSE}/students/<int:enrolment_id>")


@blueprint.route("/extensions/<int:assignment_id>", methods=["GET", "POST"])
@allow(Access.STAFF)
def extension(enrolment_id: int, assignment_id: int) -> ResponseReturnValue:
    student = courses.enrolment_by_id(db(), course(), enrolment_id)
    assignment = row_in(db(), course(), Assignment, assignment_id)
    if request.method == "POST":
        with asking_first():
            notes = corrections.set_extension(db(), me(), student, assignment, request.form)
            db().commit()
            flash(f"Saved for {student.user.name}. Their marks follow the new terms.", "good")
            for note in notes:
                flash(note, "partial")
            return redirect(url_for("assignments.show", assignment_id=assignment.id))
    return form_page(
        "corrections/extension.html",
        student=student,
        assignment=assignment,
        extension=corrections.extension_of(db(), student, assignment),
    )


@blueprint.route("/overrides/<int:item_id>", methods=["GET", "POST"])
@allow(Access.STAFF)
def override(enrolment_id: int, item_id: int) -> ResponseReturnValue:
    student = courses.enrolment_by_id(db(), course(), enrolment_id)
    item = row_in(db(), course(), Item, item_id)
    if request.method == "POST":
        with showing_refusal():
            corrections.set_override(db(), me(), contents(), student, item, request.form)
            db().commit()
            flash("Saved.", "good")
            return redirect(url_for(".override", enrolment_id=student.id, item_id=item.id))
    return form_page(
        "corrections/override.html",
        student=student,
        item=item,
        mark=mark_of(db(), student, item.content_id, item.kind),
        override=corrections.override_of(db(), student, item),
    )


@blueprint.route("/exercises/<exercise_id>/hand-in", methods=["GET", "POST"])
@allow(Access.STAFF)
def hand_in(enrolment_id: int, exercise_id: str) -> ResponseReturnValue:
    student = courses.enrolment_by_id(db(), course(), enrolment_id)
    exercise = service().catalog.exercise(exercise_id)
    if request.method == "POST":
        with showing_refusal():
            made = corrections.hand_in(db(), me(), student, exercise, _sources(), request.form)
            workers().wake()
            flash(f"Handed in for {student.user.name}.", "good")
            return redirect(url_for("submissions.show", submission_id=made.id))
    mark = mark_of(db(), student, exercise.id)
    return form_page("corrections/hand_in.html", student=student, exercise=exercise, mark=mark)


@blueprint.app_template_global()
def work_url(student: Enrolment, item: Item) -> str:
    if item.kind is Kind.QUIZ:
        return url_for("quiz_results.student", enrolment_id=student.id, quiz_id=item.content_id)
    return url_for("submissions.of_student", enrolment_id=student.id, exercise_id=item.content_id)


def _sources() -> dict[str, str]:
    sources = sent_sources()
    if not any(code.strip() for code in sources.values()):
        raise Refused("Choose a file, or paste the code.")
    return sources


def _panel(student: Enrolment, mark: Mark, **others: Any) -> str:
    item = mark.terms.item
    return render_template(
        "corrections/panel.html",
        student=student,
        item=item,
        exercise=others.get("exercise"),
        override=item and corrections.override_of(db(), student, item),
    )


PANELS = [Panel("student-work", _panel, order=30)]
