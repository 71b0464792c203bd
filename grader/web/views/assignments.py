"""List, set, change and delete assignments."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import assignments, courses
from grader.course.assignment_form import field_name, read_draft
from grader.course.confirming import NeedsConfirming
from grader.course.contents import Contents, Key, contents_of
from grader.course.lookup import row_in
from grader.course.marks import Marks
from grader.course.models.assignments import Assignment, Item
from grader.course.terms import Policy, Terms, terms_of
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, me, service
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry
from grader.web.paging import Page

blueprint = Blueprint("assignments", __name__, url_prefix=f"{COURSE}/assignments")
NAV = [
    NavEntry(
        "Assignments", "assignments.index", order=40, also=("corrections", "regrades", "audit_log")
    )
]


def contents() -> Contents:
    return contents_of(service().catalog)


@blueprint.app_template_global()
def content_title(key: Key) -> str:
    return contents().title(key)


@blueprint.app_template_global()
def class_terms(assignment: Assignment) -> Terms:
    return terms_of(assignment, course().zone)


@contextmanager
def asking_first() -> Iterator[None]:
    """As `showing_refusal`, for a form that has the `confirmation` macro."""
    with showing_refusal():
        try:
            yield
        except NeedsConfirming as needed:
            g.to_confirm = needed


@blueprint.get("")
@allow(Access.STAFF)
def index() -> str:
    return render_template("assignments/index.html", policy=Policy(db(), course(), ()))


@blueprint.get("/<int:assignment_id>")
@allow(Access.STAFF)
def show(assignment_id: int) -> str:
    assignment = row_in(db(), course(), Assignment, assignment_id)
    search = request.args.get("search", "")
    page = Page(courses.count_students(db(), course(), search))
    students = courses.students(db(), course(), search, page.offset, page.size)
    content_ids = [item.content_id for item in assignment.items]
    return render_template(
        "assignments/show.html",
        assignment=assignment,
        installed=contents().in_teaching_order,
        practisers=assignments.practisers(db(), course(), content_ids),
        search=search,
        page=page,
        students=students,
        marks=Marks(db(), course(), [each.id for each in students], content_ids=content_ids),
    )


@blueprint.route("/new", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def new() -> ResponseReturnValue:
    return _form(None)


@blueprint.route("/<int:assignment_id>/edit", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def edit(assignment_id: int) -> ResponseReturnValue:
    return _form(row_in(db(), course(), Assignment, assignment_id))


@blueprint.route("/<int:assignment_id>/delete", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def delete(assignment_id: int) -> ResponseReturnValue:
    assignment = row_in(db(), course(), Assignment, assignment_id)
    if request.method == "POST":
        assignments.delete_assignment(db(), me(), contents(), assignment)
        db().commit()
        flash(f"{assignment.title} is deleted. The students' work is kept.", "good")
        return redirect(url_for(".index"))
    return render_template(
        "assignments/delete.html",
        assignment=assignment,
        mark_count=assignments.count_marks(db(), course(), assignment),
        extension_count=assignments.count_extensions(db(), assignment),
        is_last=len(Policy(db(), course(), ()).assignments) == 1,
    )


@blueprint.post("/<int:assignment_id>/release")
@allow(Access.INSTRUCTOR)
def release_scores(assignment_id: int) -> ResponseReturnValue:
    assignment = row_in(db(), course(), Assignment, assignment_id)
    assignments.release_scores(db(), me(), assignment)
    return _saved(assignment, "Students can see their scores.")


@blueprint.post("/items/<int:item_id>/solutions")
@allow(Access.INSTRUCTOR)
def release_solutions(item_id: int) -> ResponseReturnValue:
    item = row_in(db(), course(), Item, item_id)
    with asking_first():
        assignments.release_solutions(
            db(), me(), contents(), item, request.form.get("accepted", "")
        )
        message = (
            "Released. A student sees the solutions once they can earn nothing more on the quiz."
        )
        return _saved(item.assignment, message)
    return form_page("assignments/release.html", item=item)


def _form(assignment: Assignment | None) -> ResponseReturnValue:
    choices = assignments.choices(Policy(db(), course(), ()), contents())
    if request.method == "POST":
        with asking_first():
            draft = read_draft(request.form, course().zone, contents(), choices)
            accepted = request.form.get("accepted", "")
            saved = assignments.save(db(), me(), contents(), assignment, draft, accepted)
            return _saved(saved, f"{saved.title} is saved.")
    return form_page(
        "assignments/form.html",
        assignment=assignment,
        policy=Policy(db(), course(), ()),
        choices=choices,
        installed=contents().in_teaching_order,
        practisers=assignments.practisers(db(), course(), [each for _, each in choices]),
        field_name=field_name,
    )


def _saved(assignment: Assignment, message: str) -> ResponseReturnValue:
    db().commit()
    flash(message, "good")
    return redirect(url_for(".show", assignment_id=assignment.id))
