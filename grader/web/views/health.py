"""For a load balancer or monitor."""

from flask import Blueprint

from grader.web.access import Access, allow
from grader.web.context import service

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@allow(Access.ANYONE)
def check() -> dict[str, str]:
    service().check_health()
    return {"status": "ok"}
