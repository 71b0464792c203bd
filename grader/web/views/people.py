"""The people of a course: list, add, change, drop and invite them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from grader.course import addresses, courses, links, people
from grader.course.models.passwords import Purpose
from grader.course.models.people import Enrolment, Role, User
from grader.course.people import Group
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, user
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry
from grader.web.link_pages import download_links, show_link
from grader.web.paging import Page

blueprint = Blueprint("people", __name__, url_prefix=f"{COURSE}/people")
NAV = [NavEntry("People", "people.index", order=50, also=("roster",))]


@blueprint.get("")
@allow(Access.STAFF)
def index() -> str:
    group = request.args.get("show", Group.EVERYONE, type=Group)
    search, section = request.args.get("search", ""), request.args.get("section", "")
    listing = people.Listing(db(), course(), group, search, section)
    page = Page(listing.count())
    return render_template(
        "people/index.html",
        group=group,
        search=search,
        section=section,
        page=page,
        rows=listing.rows(page.offset, page.size),
        sections=people.sections(db(), course()),
        held=people.held_places(db(), course()),
        waiting=links.count_waiting(db(), course(), user()),
    )


@blueprint.route("/add", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def add() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            name, email = request.form["name"], request.form["email"]
            place = people.add(db(), course(), user(), name, email, _role(), **_details())
            if isinstance(place, Enrolment):
                return _done(place.user, f"{place.user.name} is in the course.")
            return _done(place.user, "The place is held until the address is confirmed.", "partial")
    return form_page("people/add.html", sections=people.sections(db(), course()))


@blueprint.route("/<int:user_id>", methods=["GET", "POST"])
@allow(Access.INSTRUCTOR)
def person(user_id: int) -> ResponseReturnValue:
    shown = people.known_user(db(), course(), user_id)
    enrolment = courses.enrolment_of(db(), course(), shown)
    if request.method == "POST" and enrolment:
        with showing_refusal():
            people.change_details(db(), enrolment, user(), **_details())
            people.change_role(db(), enrolment, _role(), user())
            return _done(shown, "Saved.")
    return form_page(
        "people/person.html",
        person=shown,
        enrolment=enrolment,
        held=people.held_place(db(), course(), shown),
        within_reach=addresses.within_reach(db(), user(), shown),
        may_vouch=addresses.may_vouch(db(), user(), shown),
        sections=people.sections(db(), course()),
    )


@blueprint.post("/places/<int:enrolment_id>/drop")
@allow(Access.INSTRUCTOR)
def drop(enrolment_id: int) -> ResponseReturnValue:
    enrolment = courses.enrolment_by_id(db(), course(), enrolment_id)
    people.drop(db(), enrolment, user())
    return _done(enrolment.user, f"{enrolment.user.name} is dropped. Their work is kept.")


@blueprint.post("/places/<int:enrolment_id>/restore")
@allow(Access.INSTRUCTOR)
def restore(enrolment_id: int) -> ResponseReturnValue:
    enrolment = courses.enrolment_by_id(db(), course(), enrolment_id)
    people.restore(db(), enrolment, user())
    return _done(enrolment.user, f"{enrolment.user.name} is back in the course.")


@blueprint.post("/<int:user_id>/confirm")
@allow(Access.INSTRUCTOR)
def confirm(user_id: int) -> ResponseReturnValue:
    shown = people.known_user(db(), course(), user_id)
    people.vouch(db(), course(), shown, user())
    return _done(shown, "Confirmed.")


@blueprint.post("/<int:user_id>/release")
@allow(Access.INSTRUCTOR)
def release(user_id: int) -> ResponseReturnValue:
    people.release(db(), course(), people.known_user(db(), course(), user_id), user())
    db().commit()
    flash("The place is no longer held.", "good")
    return redirect(url_for(".index"))


@blueprint.post("/<int:user_id>/link")
@allow(Access.INSTRUCTOR)
def link(user_id: int) -> ResponseReturnValue:
    shown = people.known_user(db(), course(), user_id)
    purpose = request.form.get("purpose", Purpose.RESET, type=Purpose)
    issued = links.issue(db(), shown, purpose, user(), course())
    return show_link(issued, url_for(".person", user_id=user_id))


@blueprint.post("/invitations")
@allow(Access.INSTRUCTOR)
def invitations() -> ResponseReturnValue:
    issued = links.invite_all(db(), course(), user(), again="again" in request.form)
    return download_links(course(), issued)


def _role() -> Role:
    if role := request.form.get("role", type=Role):
        return role
    raise BadRequest


def _details() -> dict[str, str]:
    return {name: request.form.get(name, "") for name in ("section", "student_id")}


def _done(shown: User, message: str, tone: str = "good") -> ResponseReturnValue:
    db().commit()
    flash(message, tone)
    mine = courses.enrolment_of(db(), course(), user())
    if mine and mine.role is Role.INSTRUCTOR and not mine.dropped:
        return redirect(url_for(".person", user_id=shown.id))
    return redirect(url_for("courses.index"))
