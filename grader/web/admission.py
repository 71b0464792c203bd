"""Pass each request through the turnstile, and log those that are slow or fail."""

import logging
import time
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.wsgi import get_content_length

from grader.course.models.base import utc_now
from grader.course.turnstile import Turnstile

ARRIVED_AT = "grader.arrived_at"
_STARTED = "grader.started"
_SHORT_BODY_BYTES = 1024 * 1024
# Above the time for which a request may wait for a result.
_SLOW_SECONDS = 6

_log = logging.getLogger(__name__)


def install(app: Flask, turnstile: Turnstile) -> None:
    inner = app.wsgi_app

    def admit(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ[_STARTED] = time.monotonic()
        # A slow sender must hold no place, and gain no time. Long uploads are few, and walk past.
        if not _read_short_body(environ):
            return inner(environ, start)
        environ[ARRIVED_AT] = utc_now()
        with turnstile.admit():
            return inner(environ, start)

    app.wsgi_app = admit  # type: ignore[method-assign, assignment]
    app.after_request(_log_trouble)


def _read_short_body(environ: WSGIEnvironment) -> bool:
    length = get_content_length(environ) or 0
    if length > _SHORT_BODY_BYTES or "HTTP_TRANSFER_ENCODING" in environ:
        return False
    body = environ["wsgi.input"].read(length)
    if len(body) < length:  # half of a student's code must not be handed in
        environ.pop("wsgi.input_terminated", None)  # so that reading it raises ClientDisconnected
    environ["wsgi.input"] = BytesIO(body)
    return True


def route() -> str:
    """For a log. The address itself may hold a join code or a token."""
    return f"{request.method} {request.url_rule}"


def _log_trouble(response: Response) -> Response:
    seconds = time.monotonic() - request.environ[_STARTED]
    if response.status_code >= 500 or seconds > _SLOW_SECONDS:
        _log.warning("%s status=%d seconds=%.3f", route(), response.status_code, seconds)
    return response
