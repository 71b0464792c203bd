"""What a view works with: the installation, and this request's session, user and course."""

from datetime import datetime

from flask import current_app, g, request
from flask_login import current_user
from sqlalchemy.orm import Session

from grader.course.models.base import utc_now
from grader.course.models.people import Course, Enrolment, User
from grader.course.service import Service
from grader.course.workers import Workers
from grader.web.admission import ARRIVED_AT


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def workers() -> Workers:
    found: Workers = current_app.extensions["workers"]
    return found


def db() -> Session:
    """Whatever the view has not committed is rolled back when the request ends."""
    if "db" not in g:
        g.db = service().session()
    session: Session = g.db
    return session


def close_db(_: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def arrived_at() -> datetime:
    """For deadlines: when the request was all here, however long a busy server then kept it.

    Call it once the form has been read.
    """
    moment: datetime = request.environ.get(ARRIVED_AT) or utc_now()
    return moment


def signed_in_user() -> User | None:
    return current_user.user if current_user.is_authenticated else None


def user() -> User:
    found: User = current_user.user
    return found


def me() -> Enrolment:
    """The user's enrolment in the course that the address names."""
    found: Enrolment = g.me
    return found


def course() -> Course:
    return me().course
