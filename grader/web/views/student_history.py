"""For staff: all of one student's attempts, and what changed between them."""

from flask import Blueprint, render_template

from grader.course import courses
from grader.course.dashboard.scope import Scope
from grader.course.dashboard.student import attempts_of, changes
from grader.course.marks import Marks
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission
from grader.judge.exercise import Exercise
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, service
from grader.web.features import Panel
from grader.web.paging import Page

blueprint = Blueprint(
    "student_history", __name__, url_prefix=f"{COURSE}/dashboard/students/<int:enrolment_id>"
)


@blueprint.get("")
@allow(Access.STAFF)
def show(enrolment_id: int) -> str:
    student = courses.enrolment_by_id(db(), course(), enrolment_id)
    return render_template(
        "dashboard/student.html",
        student=student,
        contents=Scope(db(), service().catalog, course()).contents,
        marks=Marks(db(), course(), [student.id]),
        attempts=attempts_of(db(), student),
    )


@blueprint.get("/changes/<exercise_id>")
@allow(Access.STAFF)
def of_exercise(enrolment_id: int, exercise_id: str) -> str:
    student = courses.enrolment_by_id(db(), course(), enrolment_id)
    exercise = service().catalog.exercise(exercise_id)
    entries = attempts_of(db(), student, exercise.id).get(exercise.id, [])
    newest_first = range(len(entries), 1, -1)
    page = Page(len(newest_first), size=4)
    return render_template(
        "dashboard/changes.html",
        student=student,
        exercise=exercise,
        changes=changes(db(), entries, page.of(newest_first)),
        page=page,
    )


def _panel(
    student: Enrolment, exercise: Exercise, submission: Submission | None, **_: object
) -> str:
    entries = attempts_of(db(), student, exercise.id).get(exercise.id, [])
    shown = submission and submission.id
    numbers = [n for n, each in enumerate(entries[1:], start=2) if each.submission_id == shown]
    return render_template(
        "dashboard/panel.html",
        student=student,
        exercise=exercise,
        several=len(entries) > 1,
        changes=changes(db(), entries, numbers),
    )


PANELS = [Panel("student-work", _panel, order=20)]
