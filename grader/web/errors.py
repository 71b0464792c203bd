"""Say what went wrong, and hand back any code that came with the request."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import Flask, flash, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException

from grader.course.errors import NotFound, Refused, TooFast
from grader.intake.files import MAX_UPLOAD_BYTES
from grader.judge.errors import UnknownId
from grader.sandbox.errors import SandboxError
from grader.web.admission import route
from grader.web.context import db

_WORDS = {
    401: ("You are signed out", "Nothing was handed in or changed. Sign in, then try again."),
    403: ("This page is not open to you", "Your role does not allow it."),
    404: ("There is no such page", "The address may be mistyped, or not open to you."),
    413: ("That is too large", f"The limit for a file is {MAX_UPLOAD_BYTES >> 20} MB."),
    500: ("Something went wrong on our side", "It is not your doing. Try again in a moment."),
    503: ("The server cannot do that just now", "It is not your doing. Try again in a moment."),
}
_log = logging.getLogger(__name__)


def from_script() -> bool:
    """Whether the page's own script is asking, and wants JSON."""
    return request.accept_mimetypes.best == "application/json"


def status_of(refusal: Exception) -> int:
    return 429 if isinstance(refusal, TooFast) else 422


@contextmanager
def showing_refusal() -> Iterator[None]:
    """Around a form's work and its redirect: a refusal falls through to the form, as a message."""
    try:
        yield
    except Refused as refusal:
        db().rollback()
        flash(str(refusal), "bad")
        g.refused_status = status_of(refusal)


def form_page(template: str, **values: object) -> ResponseReturnValue:
    return render_template(template, **values), g.get("refused_status", 200)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(Refused, _refused)
    for trouble in (exc.OperationalError, exc.TimeoutError, SandboxError):
        app.register_error_handler(trouble, _out_of_order)
    for unknown in (NotFound, UnknownId):
        app.register_error_handler(unknown, lambda _: _page(404, *_WORDS[404]))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 401 and request.method == "GET" and not from_script():
        return redirect(url_for("auth.sign_in", next=request.full_path.removesuffix("?")))
    if status == 500:
        g.broken, g.me = True, None
    return _page(status, *_WORDS.get(status, (error.name, error.description or "")))


def _out_of_order(error: Exception) -> ResponseReturnValue:
    """A full disk, a lock that is held too long, or a database or fork server that has gone."""
    _log.error("%s failed: %s", route(), getattr(error, "orig", error))
    g.broken, g.me = True, None
    return _page(503, *_WORDS[503])


def _stale_form(_: CSRFError) -> ResponseReturnValue:
    return _page(400, "This page is out of date", "Nothing was changed. Reload it and try again.")


def _refused(refusal: Refused) -> ResponseReturnValue:
    db().rollback()
    return _page(status_of(refusal), "That cannot be done", str(refusal))


def _page(status: int, title: str, message: str) -> ResponseReturnValue:
    if from_script():
        return jsonify(error=f"{title}. {message}"), status
    code = ""
    with suppress(HTTPException):  # the form itself may be what is too large
        code = request.form.get("code", "")
    page = render_template("error.html", status=status, title=title, message=message, code=code)
    return page, status
