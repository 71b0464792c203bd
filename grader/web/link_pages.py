"""Hand newly made password links to the person who will pass them on."""

import io
from collections.abc import Sequence

from flask import Response, render_template, url_for

from grader.course import links
from grader.course.errors import Refused
from grader.course.models.people import Course
from grader.web.context import db
from grader.web.downloads import private_download


def show_link(issued: links.Issued, back: str) -> str:
    """Commits."""
    db().commit()
    days = links.LIFETIMES[issued.purpose].days
    url = _url_of(issued.token)
    return render_template("people/link.html", issued=issued, url=url, days=days, back=back)


def download_links(course: Course | None, issued: Sequence[links.Issued]) -> Response:
    """Commits."""
    if not issued:
        raise Refused("No one is waiting for a new link. Those that you made before still work.")
    db().commit()
    table = io.BytesIO(links.mail_merge(db(), course, issued, _url_of))
    name = f"{course.slug}-invitations.csv" if course else "invitations.csv"
    return private_download(table, name)


def _url_of(token: str) -> str:
    return url_for("auth.use_link", token=token, _external=True)
