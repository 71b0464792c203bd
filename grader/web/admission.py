"""Pass each request through the turnstile, and log those that are slow or fail."""

import logging
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request

from grader.course.turnstile import Turnstile

QUEUED_SECONDS = "grader.queued_seconds"
_ARRIVED = "grader.arrived"
# Above the time for which a request may wait for a result.
_SLOW_SECONDS = 6

_log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    turnstile, inner = Turnstile(), app.wsgi_app

    def admit(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ[_ARRIVED] = time.monotonic()
        with turnstile.admit() as environ[QUEUED_SECONDS]:
            return inner(environ, start)

    app.wsgi_app = admit  # type: ignore[method-assign, assignment]
    app.after_request(_log_trouble)


def route() -> str:
    """For a log. The address itself may hold a join code or a token."""
    return f"{request.method} {request.url_rule}"


def _log_trouble(response: Response) -> Response:
    seconds = time.monotonic() - request.environ[_ARRIVED]
    if response.status_code >= 500 or seconds > _SLOW_SECONDS:
        queued = request.environ[QUEUED_SECONDS]
        _log.warning(
            "%s status=%d seconds=%.3f queued=%.3f", route(), response.status_code, seconds, queued
        )
    return response
