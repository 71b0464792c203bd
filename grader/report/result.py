"""One grading and its feedback, as a fragment of a page."""

from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.judge.prose import message_html, python_html
from grader.judge.results import Feedback, Grading, Outcome, Verdict
from grader.judge.show import counted
from grader.report import charts, text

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
    Outcome.HELD: "Right; no points alone",
    Outcome.WRONG: "Wrong answer",
    Outcome.ERROR: "Error",
    Outcome.TIMEOUT: "Out of time",
    Outcome.MEMORY: "Out of memory",
    Outcome.NOT_RUN: "Not run",
}


def result_html(grading: Grading, feedback: Feedback | None, *, unscored: str = "") -> Markup:
    """`unscored` says why no points and no list of checks appear, as for a run of the examples."""
    template = TEMPLATES.get_template("result.html")
    return Markup(
        template.render(grading=grading, feedback=feedback or Feedback(), unscored=unscored)
    )


def result_css() -> str:
    """The colour tokens, light and dark, and all the rules that `result_html` needs."""
    return "".join((STATIC / name).read_text("utf-8") for name in ("tokens.css", "result.css"))


@lru_cache(maxsize=512)  # every student is shown the same examples
def _python(source: str) -> Markup:
    return Markup(python_html(source).removesuffix("\n"))


FILTERS = {
    "points": text.points,
    "percent": text.percent,
    "counted": counted,
    "line": text.one_line,
    "histogram": lambda scores: Markup(charts.histogram_svg(scores)),
    "activity": lambda days: Markup(charts.activity_svg(days)),
    "meter": lambda share: Markup(charts.meter_svg(share)),
    "message": lambda words: Markup(message_html(words)),
    "python": _python,
    "verdict_words": VERDICT_WORDS.__getitem__,
}

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
TEMPLATES.filters.update(FILTERS, outcome_words=_OUTCOME_WORDS.__getitem__)
