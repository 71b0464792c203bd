"""Who changed what."""

from flask import Blueprint, render_template, request

from grader.course import audit_log
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db
from grader.web.paging import Page

blueprint = Blueprint("audit_log", __name__, url_prefix=COURSE)


@blueprint.get("/audit-log")
@allow(Access.INSTRUCTOR)
def index() -> str:
    search = request.args.get("search", "")
    page = Page(audit_log.count_entries(db(), course(), search))
    entries = audit_log.entries(db(), course(), search, page.offset, page.size)
    return render_template("audit_log/index.html", search=search, page=page, entries=entries)
