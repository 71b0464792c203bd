"""The application factory."""

import hashlib
import os
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug.routing import IntegerConverter

from grader.course.service import Service
from grader.course.workers import Workers
from grader.intake.files import MAX_UPLOAD_BYTES
from grader.report.result import STATIC as REPORT_STATIC
from grader.web import access, admission, context, errors, features, formatting
from grader.web.proxy import BehindProxy, public_url

# Far above the limit on code, so that an overlong text is refused in words and handed back.
_MAX_TYPED_BYTES = 8 * 1024 * 1024
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def create_app(service: Service, workers: Workers) -> Flask:
    """Raises BadSetting."""
    app = _App(__name__)
    # Cookies ignore the port, so two installations on one host need different names.
    installation = hashlib.sha256(service.secret_key.encode()).hexdigest()[:8]
    app.config.update(
        SECRET_KEY=service.secret_key,
        SESSION_COOKIE_NAME=f"grader-{installation}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=14),
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES + _MAX_TYPED_BYTES,
        MAX_FORM_MEMORY_SIZE=_MAX_TYPED_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    app.extensions.update(service=service, workers=workers)
    app.session_interface = _Cookies()
    app.url_map.converters["int"] = _RowId
    app.teardown_request(context.close_db)
    app.after_request(_harden)
    app.url_defaults(_version_static_files)
    formatting.install(app)
    access.protect(app)
    errors.install(app)
    app.register_blueprint(Blueprint("report", __name__, REPORT_STATIC, "/static/report"))
    features.register_features(app)
    admission.install(app, workers.turnstile)
    app.wsgi_app = BehindProxy(app.wsgi_app, os.environ)  # type: ignore[method-assign, assignment]
    return app


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        self.logger.error("%s failed", admission.route(), exc_info=exc_info)


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


class _RowId(IntegerConverter):
    regex = r"[0-9]{1,9}"  # a longer number would overflow the database's integer


def _harden(response: Response) -> Response:
    """A view that needs another policy sets the header itself."""
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.is_secure and public_url(os.environ):  # a guess could lock browsers out for months
        response.headers["Strict-Transport-Security"] = "max-age=15552000"
    return response


def _version_static_files(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in ("static", "report.static"):
        values["v"] = _static_version()


@cache
def _static_version() -> str:
    files = sorted([*Path(__file__).with_name("static").rglob("*"), *REPORT_STATIC.rglob("*")])
    contents = b"".join(file.read_bytes() for file in files if file.is_file())
    return hashlib.sha256(contents).hexdigest()[:8]
