"""The installation: its courses, who may create them, and links that instructors cannot make."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.course import administration, courses, links
from grader.web.access import Access, allow
from grader.web.context import db, user
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry
from grader.web.link_pages import download_links, show_link

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
NAV = [NavEntry("Administration", "admin.index", order=20, also=("lms_platforms",))]


@blueprint.get("")
@allow(Access.ADMIN)
def index() -> ResponseReturnValue:
    return form_page(
        "admin/index.html",
        summaries=administration.course_summaries(db()),
        privileged=administration.privileged_users(db()),
        waiting=links.count_waiting(db(), None, user()),
    )


@blueprint.post("/teach")
@allow(Access.ADMIN)
def teach() -> ResponseReturnValue:
    course = courses.course_by_slug(db(), request.form["slug"])
    administration.teach(db(), course, user())
    db().commit()
    return redirect(url_for("people.index", slug=course.slug))


@blueprint.post("/creators")
@allow(Access.ADMIN)
def grant() -> ResponseReturnValue:
    with showing_refusal():
        granted = administration.grant(
            db(), request.form["name"], request.form["email"], admin=False
        )
        flash(f"{granted.name} may now create courses.", "good")
        if issued := links.invite_if_new(db(), granted, user()):
            return show_link(issued, url_for(".index"))
        db().commit()
        return redirect(url_for(".index"))
    return index()


@blueprint.post("/creators/<int:user_id>/revoke")
@allow(Access.ADMIN)
def revoke(user_id: int) -> ResponseReturnValue:
    with showing_refusal():
        administration.revoke(db(), user_id)
        db().commit()
        flash("The right is withdrawn. Their courses stay theirs.", "good")
        return redirect(url_for(".index" if user().is_admin else "courses.index"))
    return index()


@blueprint.post("/link")
@allow(Access.ADMIN)
def link() -> ResponseReturnValue:
    with showing_refusal():
        owner = administration.account(db(), request.form["account"])
        issued = links.issue(db(), owner, links.purpose_for(owner), user())
        return show_link(issued, url_for(".index"))
    return index()


@blueprint.post("/invitations")
@allow(Access.ADMIN)
def invitations() -> ResponseReturnValue:
    return download_links(None, links.invite_all(db(), None, user(), again="again" in request.form))
