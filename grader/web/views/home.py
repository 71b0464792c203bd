"""The course's front page: its units, and how far the student has come."""

from flask import Blueprint, render_template

from grader.course.models.base import utc_now
from grader.course.progress import Progress
from grader.course.quizzes import quizzes_of
from grader.web.access import COURSE, Access, allow
from grader.web.context import db, me, service
from grader.web.features import NavEntry

blueprint = Blueprint("home", __name__, url_prefix=COURSE)
NAV = [NavEntry("Course", "home.index", order=10, also=("exercise", "quiz"))]


@blueprint.get("/")
@allow(Access.MEMBER)
def index() -> str:
    progress = Progress(db(), service().catalog, me(), utc_now(), quizzes_of(service()).all())
    return render_template("home/index.html", progress=progress)
