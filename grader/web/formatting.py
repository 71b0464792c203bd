"""The filters and values that every template has."""

import re
from datetime import datetime
from functools import cache

from flask import Flask, g
from jinja2 import StrictUndefined
from markupsafe import Markup

from grader.course.accounts import MIN_PASSWORD_CHARS
from grader.course.models.base import utc_now
from grader.judge.exercise import Exercise
from grader.judge.prose import markdown_html
from grader.report.result import FILTERS, result_html
from grader.web.context import course, signed_in_user

# These scroll sideways in a narrow window, which a keyboard can do only if they take the focus.
_SCROLLING = re.compile(r'<(?:pre|table)(?=>)|<math [^>]*display="block"')


def when(moment: datetime) -> Markup:
    """In the course's zone, which is named."""
    local = moment.astimezone(course().zone)
    year = "" if local.year == utc_now().year else f" {local.year}"
    words = f"{local:%a} {local.day} {local:%b}{year}, {local:%H:%M %Z}"
    return Markup('<time datetime="{}">{}</time>').format(local.isoformat("T", "seconds"), words)


def tone(fraction: float | None) -> str:
    """The class that colours a score."""
    if fraction is None:
        return "is-idle"
    return "is-good" if fraction >= 1 else "is-partial" if fraction > 0 else "is-bad"


def safe_prose(html: str) -> Markup:
    """For HTML that `markdown_html` made."""
    return Markup(_SCROLLING.sub(r'\g<0> tabindex="0"', html))


@cache
def prompt_html(exercise: Exercise) -> Markup:
    return safe_prose(markdown_html(exercise.prompt, exercise.folder))


def install(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.undefined = StrictUndefined
    templates.filters.update(
        FILTERS, when=when, tone=tone, prompt_html=prompt_html, safe_prose=safe_prose
    )
    templates.globals.update(result_html=result_html, MIN_PASSWORD_CHARS=MIN_PASSWORD_CHARS)

    @app.context_processor
    def viewer() -> dict[str, object]:
        me = g.get("me")
        # On an error page the database may be the very thing that failed.
        user = None if g.get("broken") else signed_in_user()
        return {"user": user, "me": me, "course": me and me.course, "now": utc_now()}
