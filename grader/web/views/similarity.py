"""Work that is alike, for staff to review side by side."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.course.contents import contents_of
from grader.course.models.assignments import Kind
from grader.course.similarity import checking, review
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, service
from grader.web.paging import Page

blueprint = Blueprint("similarity", __name__, url_prefix=f"{COURSE}/similarity")


@blueprint.get("")
@allow(Access.STAFF)
def index() -> ResponseReturnValue:
    check = review.latest_check(db(), course())
    counts = review.count_pairs(db(), course())
    chosen = wanted if (wanted := request.args.get("exercise", "")) in counts else ""
    page = Page(counts[chosen] if chosen else sum(counts.values()))
    html = render_template(
        "similarity/index.html",
        check=check,
        outdated=check and check.checked_at and review.has_newer_work(db(), check),
        counts=counts,
        chosen=chosen,
        page=page,
        pairs=review.pairs(db(), course(), chosen, page.offset, page.size),
        title_of=_title,
    )
    return html, {"Refresh": "2"} if check and check.is_running else {}


@blueprint.post("")
@allow(Access.STAFF)
def check() -> ResponseReturnValue:
    checking.start_check(service(), db(), course())
    return redirect(url_for(".index"))


@blueprint.get("/<int:submission_id>")
@blueprint.get("/<int:submission_id>/<int:other_id>")
@allow(Access.STAFF)
def show(submission_id: int, other_id: int | None = None) -> str:
    pair = review.pair_of(db(), course(), submission_id, other_id)
    other_sources = pair.other.sources if pair.other else pair.solution
    return render_template(
        "similarity/show.html",
        pair=pair,
        title=_title(pair.exercise_id),
        sides=[
            (pair.submission, review.excerpts(pair.submission.sources, pair.lines)),
            (pair.other, review.excerpts(other_sources, pair.other_lines)),
        ],
    )


def _title(exercise_id: str) -> str:
    return contents_of(service().catalog).title((Kind.EXERCISE, exercise_id))
