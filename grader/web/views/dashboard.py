"""Students by exercises, each cell opening that student's submissions."""

from flask import Blueprint, render_template, request

from grader.course import courses, submissions
from grader.course.marks import Marks
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, service
from grader.web.features import NavEntry
from grader.web.paging import Page

blueprint = Blueprint("dashboard", __name__, url_prefix=COURSE)
NAV = [NavEntry("Dashboard", "dashboard.index", order=30, also=("submissions",))]


@blueprint.get("/dashboard")
@allow(Access.STAFF)
def index() -> str:
    search = request.args.get("search", "")
    page = Page(courses.count_students(db(), course(), search))
    students = courses.students(db(), course(), search, page.offset, page.size)
    marks = Marks(db(), course(), [student.id for student in students])
    terms = {each: marks.policy.terms(None, each.id) for each in service().catalog.exercises()}
    offered = [exercise for exercise in terms if terms[exercise].offered]
    return render_template(
        "dashboard/index.html",
        search=search,
        page=page,
        students=students,
        marks=marks,
        exercises=sorted(offered, key=lambda each: terms[each].item is None),  # assigned ones first
        class_size=courses.count_students(db(), course()),
        counts=submissions.count_submissions(db(), course().id),
    )
