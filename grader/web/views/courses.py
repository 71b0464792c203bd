"""Choose, create or join a course."""

import secrets

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.course import accounts, courses, guesses
from grader.course.models.people import Role
from grader.web import access
from grader.web.access import Access, allow
from grader.web.context import db, signed_in_user, user
from grader.web.errors import form_page, showing_refusal
from grader.web.features import NavEntry

blueprint = Blueprint("courses", __name__)
NAV = [NavEntry("Courses", "courses.index", order=10)]


@blueprint.get("/")
@allow(Access.SIGNED_IN)
def start() -> ResponseReturnValue:
    mine = courses.enrolments_of(db(), user())
    if len(mine) != 1:
        return redirect(url_for(".index"))
    page = "dashboard.index" if mine[0].is_staff else "home.index"
    return redirect(url_for(page, slug=mine[0].course.slug))


@blueprint.get("/courses")
@allow(Access.SIGNED_IN)
def index() -> ResponseReturnValue:
    mine = courses.enrolments_of(db(), user())
    return render_template("courses/index.html", enrolments=mine)


@blueprint.route("/courses/new", methods=["GET", "POST"])
@allow(Access.CREATOR)
def new() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            form = request.form
            course = courses.create_course(db(), form["slug"], form["title"], form["zone"])
            courses.enrol(db(), course, user(), Role.INSTRUCTOR)
            db().commit()
            flash("The course is ready, with every exercise open for practice.", "good")
            return redirect(url_for("dashboard.index", slug=course.slug))
    return form_page("courses/new.html", zones=courses.zone_names().values())


@blueprint.route("/join", methods=["GET", "POST"])
@allow(Access.ANYONE)
def join() -> ResponseReturnValue:
    if request.method == "POST":
        with showing_refusal():
            form = request.form
            visit = session.setdefault("visit", secrets.token_hex(8))
            source = request.remote_addr or ""
            course = guesses.course_by_code(db(), form["join_code"], source, visit)
            student = signed_in_user() or accounts.create_user(
                db(), form["name"], form["email"], form["password"]
            )
            courses.join(db(), course, student)
            db().commit()
            access.sign_in(student)
            return redirect(url_for("home.index", slug=course.slug))
    return form_page("courses/join.html")
