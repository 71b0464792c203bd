"""What to teach again tomorrow, and who needs help."""

from typing import Any

from flask import Blueprint, current_app, render_template, request

from grader.course import courses
from grader.course.dashboard import activity
from grader.course.dashboard.clusters import Clusterer
from grader.course.dashboard.exercise import ExerciseReport
from grader.course.dashboard.health import queue_health
from grader.course.dashboard.overview import STUCK_AFTER_ATTEMPTS, Overview
from grader.course.dashboard.scope import Scope
from grader.course.marks import Marks
from grader.course.models.base import utc_now
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, service
from grader.web.features import NavEntry
from grader.web.paging import Page

blueprint = Blueprint("dashboard", __name__, url_prefix=f"{COURSE}/dashboard")
blueprint.record_once(lambda state: state.app.extensions.update(clusterer=Clusterer()))
NAV = [
    NavEntry(
        "Dashboard",
        "dashboard.index",
        order=20,
        also=("submissions", "student_history", "quiz_results"),
    )
]

_MISTAKES_SHOWN, _STUDENTS_SHOWN = 5, 5


@blueprint.get("")
@allow(Access.STAFF)
def index() -> str:
    scope, now = _scope(), utc_now()
    overview = Overview(scope)
    return _render(
        "index",
        scope,
        overview=overview,
        top_mistakes=overview.mistakes[:_MISTAKES_SHOWN],
        most_stuck=list(overview.stuck)[:_STUDENTS_SHOWN],
        students=scope.students(),
        idle=activity.not_started(scope, now),
        days=activity.submissions_by_day(scope, now),
        health=queue_health(db(), course(), now),
    )


@blueprint.get("/misconceptions")
@allow(Access.STAFF)
def misconceptions() -> str:
    scope = _scope()
    mistakes = Overview(scope).mistakes
    page = Page(len(mistakes), size=20)
    return _render("misconceptions", scope, mistakes=mistakes, page=page, students=scope.students())


@blueprint.get("/stuck")
@allow(Access.STAFF)
def stuck() -> str:
    scope = _scope()
    found = Overview(scope).stuck
    page = Page(len(found))
    shown = page.of(list(found))
    return _render(
        "stuck", scope, stuck=found, shown=shown, page=page, students=scope.students(shown)
    )


@blueprint.get("/not-started")
@allow(Access.STAFF)
def not_started() -> str:
    scope = _scope()
    idle = {
        each.assignment: set(each.enrolment_ids) for each in activity.not_started(scope, utc_now())
    }
    anywhere = set().union(*idle.values())
    students = [each for each in scope.students().values() if each.id in anywhere]
    return _render("not_started", scope, idle=idle, students=students, page=Page(len(students)))


@blueprint.get("/exercises/<exercise_id>")
@allow(Access.STAFF)
def exercise(exercise_id: str) -> str:
    scope = _scope()
    report = ExerciseReport(scope, service().catalog.exercise(exercise_id))
    clusters, merging = report.clusters(current_app.extensions["clusterer"])
    page = Page(len(clusters), size=6)
    return _render(
        "exercise",
        scope,
        report=report,
        clusters=list(zip(page.of(clusters), report.samples(page.of(clusters)), strict=True)),
        unexplained=sum(len(each.attempts) for each in clusters),
        merging=merging,
        page=page,
        students=scope.students(),
        days=activity.submissions_by_day(scope, utc_now(), exercise_id),
    )


@blueprint.get("/marks")
@allow(Access.STAFF)
def marks() -> str:
    scope, search = _scope(), request.args.get("search", "")
    found = scope.students()
    if search.strip():
        ids = [each.id for each in courses.students(db(), course(), search) if each.id in found]
    else:
        ids = list(found)
    page = Page(len(ids))
    students = [found[each] for each in page.of(ids)]
    marks = Marks(db(), course(), page.of(ids))
    return _render("marks", scope, search=search, page=page, students=students, marks=marks)


def _scope() -> Scope:
    section, assignment = request.args.get("section", ""), request.args.get("assignment", type=int)
    return Scope(db(), service().catalog, course(), section, assignment)


def _render(name: str, scope: Scope, **values: Any) -> str:
    filters = {
        "section": scope.section or None,
        "assignment": scope.assignment and scope.assignment.id,
    }
    return render_template(
        f"dashboard/{name}.html",
        scope=scope,
        filters=filters,
        STUCK_AFTER_ATTEMPTS=STUCK_AFTER_ATTEMPTS,
        **values,
    )
