"""The student's page: the prompt, the editor and the results.

The form works by itself. The page's script sends the same form, and gets back as JSON the parts of
the page that have changed.
"""

from typing import Any

from flask import Blueprint, current_app, g, jsonify, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError

from grader.course import queue, submissions
from grader.course.errors import NotFound, Refused
from grader.course.examples import ExampleRunner
from grader.course.marks import Marks
from grader.course.models.base import utc_now
from grader.course.models.jobs import Task
from grader.course.models.submissions import Submission
from grader.course.progress import Progress
from grader.course.terms import Policy
from grader.intake.files import MAX_UPLOAD_BYTES, Unreadable, read_upload
from grader.judge.exercise import Exercise
from grader.judge.results import Grading
from grader.web.access import COURSE, Access, allow
from grader.web.context import arrived_at, course, db, me, service, workers
from grader.web.errors import from_script, status_of

blueprint = Blueprint("exercise", __name__, url_prefix=f"{COURSE}/exercises/<exercise_id>")

EDITOR_FILE = "solution.py"
_WAIT_SECONDS = 5


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["examples"] = ExampleRunner(state.app.extensions["service"].sandbox)


@blueprint.get("")
@allow(Access.MEMBER)
def show(exercise_id: str) -> str:
    exercise = _open_exercise(exercise_id)
    past = submissions.history(db(), me(), exercise.id)
    wanted = request.args.get("submission", type=int)
    chosen = next((each for each in past if each.id == wanted), past[0] if past else None)
    code = exercise.starter
    if chosen and len(chosen.sources) == 1:
        (code,) = chosen.sources.values()
    return _page(exercise, code, submission=chosen)


@blueprint.post("")
@allow(Access.MEMBER)
def send(exercise_id: str) -> ResponseReturnValue:
    code, action = _typed_code(), request.form.get("action")
    now = arrived_at()
    exercise = _open_exercise(exercise_id)
    try:
        sources = sent_sources()
        if action == "read":
            return jsonify(sources=sources)
        if action == "run":
            grading = current_app.extensions["examples"].run(me(), exercise, sources)
            if from_script():
                return _changes(exercise, examples=grading)
            return _page(exercise, code, examples=grading)
        submission = submissions.submit(db(), me(), exercise, sources, now=now, terms=g.terms)
    except Refused as refusal:
        return _refuse(exercise, code, str(refusal), status_of(refusal))
    except OperationalError:
        current_app.logger.exception("A submission could not be stored")
        db().rollback()
        message = "The server could not store this, so it is not handed in. Try again in a moment."
        return _refuse(exercise, code, message, 503)
    workers().wake(queue.SCORES, queue.QUICK)
    # Without a script, nothing will fetch the feedback later.
    _wait_for(submission, Task.SCORE if from_script() else Task.FEEDBACK)
    if from_script():
        return _changes(exercise, submission=submission)
    return redirect(url_for(".show", exercise_id=exercise.id, _anchor="outcome"), 303)


@blueprint.get("/results/<int:submission_id>")
@allow(Access.MEMBER)
def result(exercise_id: str, submission_id: int) -> ResponseReturnValue:
    """Waits a little for the feedback, or with `?until=score` for the score."""
    exercise = _open_exercise(exercise_id)
    submission = submissions.submission_for(db(), me(), submission_id)
    if (submission.enrolment_id, submission.exercise_id) != (me().id, exercise.id):
        raise NotFound
    _wait_for(submission, Task.SCORE if request.args.get("until") == "score" else Task.FEEDBACK)
    return _changes(exercise, submission=submission)


def sent_sources() -> dict[str, str]:
    """The form's file if it has one, or else its text. Raises Refused."""
    if not (upload := request.files.get("file")):
        return {EDITOR_FILE: _typed_code()}
    try:
        return read_upload(upload.filename or "", upload.read())
    except Unreadable as trouble:
        raise Refused(str(trouble)) from None


def _typed_code() -> str:
    return request.form.get("code", "").replace("\r\n", "\n")


def _open_exercise(exercise_id: str) -> Exercise:
    exercise = service().catalog.exercise(exercise_id)
    g.policy = Policy(db(), course(), [me().id])
    g.terms = submissions.terms_for(db(), me(), exercise, utc_now(), g.policy)
    if not g.terms.open_to(me(), utc_now()):
        raise NotFound
    return exercise


def _wait_for(submission: Submission, task: Task) -> None:
    withheld = g.terms.withheld_from(me(), utc_now())
    awaited = Task.SCORE if withheld else task

    def ready() -> bool:
        owed = submissions.owes(db(), submission, awaited)
        db().commit()  # gives the connection back before sleeping
        return not owed

    workers().wait(submission.id, ready, _WAIT_SECONDS)


def _refuse(exercise: Exercise, code: str, message: str, status: int) -> ResponseReturnValue:
    if from_script():
        return jsonify(error=message), status
    return _page(exercise, code, refusal=message), status


def _page(exercise: Exercise, code: str, **outcome: Any) -> str:
    progress = Progress(db(), service().catalog, me(), utc_now())
    return render_template(
        "exercise/show.html",
        code=code,
        open_exercises={step.exercise.id: step.exercise for step in progress.steps if step.is_open},
        max_upload_bytes=MAX_UPLOAD_BYTES,
        **_state(exercise, **outcome),
    )


def _changes(exercise: Exercise, **outcome: Any) -> ResponseReturnValue:
    state = _state(exercise, **outcome)
    return jsonify(html=render_template("exercise/changes.html", **state), next=state["next_url"])


def _state(
    exercise: Exercise,
    submission: Submission | None = None,
    examples: Grading | None = None,
    refusal: str = "",
) -> dict[str, Any]:
    history = submissions.history(db(), me(), exercise.id)  # first, as it refreshes `submission`
    marks = Marks(db(), course(), [me().id], policy=g.policy)
    mark = marks.of(me().id, exercise.id).seen_by(me(), utc_now())
    shown = next_url = None
    if submission:
        shown = submissions.result_for(db(), me(), submission, mark.terms)
        if shown.owed:
            place: dict[str, Any] = {"exercise_id": exercise.id, "submission_id": submission.id}
            next_url = url_for(".result", **place, until=shown.owed.name.lower())
    return {
        "exercise": exercise,
        "mark": mark,
        "history": history,
        "submission": submission,
        "result": shown,
        "next_url": next_url,
        "examples": examples,
        "refusal": refusal,
    }
