"""One submission: its code and its result, for its author and for staff."""

from flask import Blueprint, render_template

from grader.course import courses, submissions
from grader.course.marks import mark_of
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment
from grader.course.models.submissions import Submission
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, me, service

blueprint = Blueprint("submissions", __name__, url_prefix=COURSE)


@blueprint.get("/submissions/<int:submission_id>")
@allow(Access.MEMBER)
def show(submission_id: int) -> str:
    submission = submissions.submission_for(db(), me(), submission_id)
    return _work_page(submission.enrolment, submission.exercise_id, submission)


@blueprint.get("/students/<int:enrolment_id>/exercises/<exercise_id>")
@allow(Access.STAFF)
def of_student(enrolment_id: int, exercise_id: str) -> str:
    return _work_page(courses.enrolment_by_id(db(), course(), enrolment_id), exercise_id)


def _work_page(student: Enrolment, exercise_id: str, submission: Submission | None = None) -> str:
    exercise = service().catalog.exercise(exercise_id)
    mark = mark_of(db(), student, exercise_id).seen_by(me(), utc_now())
    history = submissions.history(db(), student, exercise_id)
    if submission is None and history:
        submission = next((each for each in history if each.id == mark.attempt_id), history[0])
    return render_template(
        "submissions/show.html",
        student=student,
        exercise=exercise,
        mark=mark,
        history=history,
        submission=submission,
        result=submission and submissions.result_for(db(), me(), submission, mark.terms),
    )
