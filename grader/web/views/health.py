"""For a load balancer or monitor."""

import hmac
import os

from flask import Blueprint, Response, abort, request

from grader.course.models.base import utc_now
from grader.web.access import Access, allow
from grader.web.context import db, service

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@allow(Access.ANYONE)
def check() -> dict[str, str]:
    service().check_health()
    return {"status": "ok"}


@blueprint.get("/metrics")
@allow(Access.ANYONE)
def metrics() -> Response:
    """There is no such page, but for the bearer of GRADER_METRICS_TOKEN."""
    token = os.environ.get("GRADER_METRICS_TOKEN", "")
    given = request.headers.get("Authorization", "")
    if not token or not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
        abort(404)
    from grader.course.metrics import metrics_text

    return Response(metrics_text(db(), utc_now()), content_type="text/plain; version=0.0.4")
