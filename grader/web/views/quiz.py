"""A student's pages for a quiz: its terms and past attempts, and one attempt.

An attempt's form works by itself. The page's script sends only the answers that have changed, each
with the time at which it was given, and gets JSON back.
"""

import json
from typing import Any

from flask import (
    Blueprint,
    current_app,
    flash,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from grader.course.errors import NotFound
from grader.course.models.base import utc_now
from grader.course.models.quizzes import QuizAttempt
from grader.course.quizzes import quizzes_of, taking
from grader.course.quizzes.standing import Standing
from grader.quiz.html import form_of, review_of
from grader.web.access import COURSE, Access, allow
from grader.web.context import arrived_at, db, me, service
from grader.web.errors import from_script, showing_refusal

blueprint = Blueprint("quiz", __name__, url_prefix=f"{COURSE}/quizzes/<quiz_id>")
_answers = Blueprint("answers", __name__)  # apart, for its own handling of errors
blueprint.register_blueprint(_answers)
blueprint.add_app_template_global(form_of)
blueprint.add_app_template_global(review_of)
blueprint.add_app_template_filter(taking.milliseconds)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["quiz starts"] = taking.start_throttle()


@blueprint.get("")
@allow(Access.MEMBER)
def show(quiz_id: str) -> str:
    quiz = quizzes_of(service()).quiz(quiz_id)
    standing = _standing(quiz.id)
    if not standing.is_open:
        raise NotFound
    return render_template("quiz/show.html", quiz=quiz, standing=standing)


@blueprint.post("")
@allow(Access.MEMBER)
def start(quiz_id: str) -> ResponseReturnValue:
    return _start(quiz_id, practice=request.form.get("mode") == "practice")


@blueprint.get("/attempts/<int:attempt_id>")
@allow(Access.MEMBER)
def attempt(quiz_id: str, attempt_id: int) -> str:
    standing = _standing(quiz_id)
    found = standing.attempt(attempt_id)
    template = "quiz/review.html" if found.is_over(standing.now) else "quiz/attempt.html"
    return render_template(template, standing=standing, attempt=found)


@_answers.post("/attempts/<int:attempt_id>")
@allow(Access.MEMBER)
def answer(quiz_id: str, attempt_id: int) -> ResponseReturnValue:
    """Saves the answers, then does what `action` or `check` asks."""
    action, checked = request.form.get("action"), request.form.get("check")
    shipped = quizzes_of(service()).is_shipped(quiz_id)
    standing = taking.locked_standing(db(), me(), quiz_id, arrived_at(), shipped=shipped)
    found, now = standing.attempt(attempt_id), standing.now
    changes = _changes(found)
    if taking.come_too_late(found, changes, now):
        flash("The attempt had already ended, so your latest changes were not saved.", "partial")
    taking.save(found, changes, now)
    if checked:
        taking.check(found, [checked], now)
    elif action == "hand-in":
        taking.hand_in(found, now)
    elif action == "time-up":
        taking.end_if_due(found, now)
    elif action == "new-variant":
        taking.give_up(found, now)
    db().commit()
    if action == "new-variant":
        return _start(quiz_id, practice=True)
    if from_script():
        return _reply(found, standing, checked)
    if found.is_over(now):
        return redirect(_address(found), 303)
    if not checked and taking.unreadable(found):
        flash("Saved, but not handed in: an answer below cannot be read.", "bad")
    elif not checked:
        flash("Your answers are saved.", "good")
    return redirect(_address(found, _anchor=checked and f"q-{checked}"), 303)


@_answers.errorhandler(401)
@_answers.errorhandler(CSRFError)
def _hand_back(error: HTTPException) -> ResponseReturnValue:
    """Answers that came after the sign-in had expired are returned, to be sent again."""
    status = error.code or 400
    if from_script():
        return jsonify(error="Sign in again."), status
    fields = request.form.items(multi=True)
    answers = [(name, value) for name, value in fields if name.startswith(("answer.", "shown."))]
    return render_template("quiz/resend.html", answers=answers), status


def _standing(quiz_id: str) -> Standing:
    shipped = quizzes_of(service()).is_shipped(quiz_id)
    return Standing(db(), me(), quiz_id, utc_now(), shipped=shipped)


def _start(quiz_id: str, *, practice: bool) -> ResponseReturnValue:
    quiz = quizzes_of(service()).quiz(quiz_id)
    with showing_refusal():
        current_app.extensions["quiz starts"].count(me().user_id)
        begun = taking.start(db(), me(), quiz, practice=practice, now=arrived_at())
        return redirect(_address(begun), 303)
    return redirect(url_for("quiz.show", quiz_id=quiz.id), 303)


def _address(found: QuizAttempt, **more: Any) -> str:
    return url_for("quiz.attempt", quiz_id=found.quiz_id, attempt_id=found.id, **more)


def _changes(found: QuizAttempt) -> dict[str, taking.Change]:
    """A plain form says what it showed, so that an old tab undoes nothing saved from another."""
    form, changes = request.form, {}
    for name in found.answers:
        response = form.getlist(f"answer.{name}")
        if (given_ms := form.get(f"given.{name}", type=int)) is not None:
            changes[name] = taking.Change(response, given_ms)
        elif (shown := form.get(f"shown.{name}")) and shown != _as_shown(response):
            changes[name] = taking.Change(response)
    return changes


@blueprint.app_template_filter("as_shown")
def _as_shown(response: list[str]) -> str:
    return json.dumps(list(response) if any(response) else [])


def _reply(found: QuizAttempt, standing: Standing, checked: str | None) -> ResponseReturnValue:
    settled = checked in found.answers and found.answers[checked].checked
    return jsonify(
        over=found.is_over(standing.now),
        now=taking.milliseconds(utc_now()),
        ends=found.ends_at and taking.milliseconds(found.ends_at),
        unreadable=taking.unreadable(found),
        html=settled and render_template("quiz/checked.html", attempt=found, checked=checked),
    )
