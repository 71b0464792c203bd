"""One grading and its feedback, as a fragment of a page."""

from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.judge.prose import message_html, python_html
from grader.judge.results import Feedback, Grading, Outcome, Verdict

STATIC = Path(__file__).parent / "static"

VERDICT_WORDS = {
    Verdict.PASSED: "All checks passed",
    Verdict.WRONG: "Not right yet",
    Verdict.ERROR: "The code raised an error",
    Verdict.TIMEOUT: "The code ran out of time",
    Verdict.MEMORY: "The code ran out of memory",
    Verdict.MISSING: "The function is missing",
    Verdict.UNREADABLE: "The work could not be read",
}
_OUTCOME_WORDS = {
    Outcome.PASSED: "Passed",
    Outcome.HELD: "Right; counts once a main check passes",
    Outcome.WRONG: "Wrong answer",
    Outcome.ERROR: "Error",
    Outcome.TIMEOUT: "Out of time",
    Outcome.MEMORY: "Out of memory",
    Outcome.NOT_RUN: "Not run",
}


def result_html(grading: Grading, feedback: Feedback | None, *, scored: bool = True) -> Markup:
    """Without `scored`, as for a run of the examples, no points and no list of checks appear."""
    template = _TEMPLATES.get_template("result.html")
    return Markup(template.render(grading=grading, feedback=feedback or Feedback(), scored=scored))


def result_css() -> str:
    """The colour tokens, light and dark, and all the rules that `result_html` needs."""
    return "".join((STATIC / name).read_text("utf-8") for name in ("tokens.css", "result.css"))


def points(value: float) -> str:
    """At most two decimals, and none that are zero."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=512)  # every student is shown the same examples
def _python(source: str) -> Markup:
    return Markup(python_html(source).removesuffix("\n"))


FILTERS = {
    "points": points,
    "message": lambda text: Markup(message_html(text)),
    "python": _python,
    "verdict_words": VERDICT_WORDS.__getitem__,
}

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters.update(FILTERS, outcome_words=_OUTCOME_WORDS.__getitem__)
