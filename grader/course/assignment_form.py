"""Read an assignment from its form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from grader.course import typed
from grader.course.accounts import one_line
from grader.course.contents import Contents, Key
from grader.course.errors import Refused
from grader.course.models.assignments import Counting, Kind

MAX_WEIGHT = 10_000
MAX_LATE_DAYS = 365
MAX_ATTEMPTS = 1000
MAX_MINUTES = 7 * 24 * 60


@dataclass(frozen=True)
class Draft:
    """Values for the columns of an assignment, and of each of its items in order."""

    terms: dict[str, Any]
    items: dict[Key, dict[str, Any]]


def field_name(key: Key, column: str = "chosen") -> str:
    return f"{key[0]}.{key[1]}.{column}"


def read_draft(
    form: Mapping[str, str], zone: ZoneInfo, contents: Contents, choices: Iterable[Key]
) -> Draft:
    terms = _read_terms(form, zone)
    chosen = [key for key in choices if form.get(field_name(key))]
    if not chosen:
        raise Refused("Tick at least one exercise or quiz.")
    return Draft(terms, {key: _read_item(form, zone, key, contents.title(key)) for key in chosen})


def _read_terms(form: Mapping[str, str], zone: ZoneInfo) -> dict[str, Any]:
    title = one_line(form.get("title", ""), "a title")
    opens_at = typed.moment(form.get("opens_at", ""), "Opens", zone)
    due_at = typed.moment(form.get("due_at", ""), "Due", zone)
    if opens_at and due_at and due_at <= opens_at:
        raise Refused("The due time must be after the opening time.")
    late_days = typed.whole_number(form.get("late_days", ""), "Late days", 0, MAX_LATE_DAYS)
    penalty = typed.number(form.get("late_percent_per_day", ""), "Penalty for each day", 0, 100)
    if penalty and not late_days:
        raise Refused(
            "With no late days, late work earns nothing. Allow some, or clear the penalty."
        )
    return {
        "title": title,
        "opens_at": opens_at,
        "due_at": due_at,
        "late_days": late_days or 0,
        "late_percent_per_day": penalty or 0,
        "attempt_limit": typed.whole_number(
            form.get("attempt_limit", ""), "Attempts", 1, MAX_ATTEMPTS
        ),
        "counting": Counting.LAST if form.get("counting") == Counting.LAST else Counting.BEST,
        "withhold_until": typed.moment(form.get("withhold_until", ""), "Withhold scores", zone),
        "counts_practice": bool(form.get("counts_practice")),
    }


def _read_item(form: Mapping[str, str], zone: ZoneInfo, key: Key, title: str) -> dict[str, Any]:
    def field(column: str) -> str:
        return form.get(field_name(key, column), "")

    if (weight := typed.number(field("weight"), f"Points for {title}", 0, MAX_WEIGHT)) is None:
        raise Refused(f"Say how many points {title} is worth.")
    if key[0] is Kind.EXERCISE:
        return {"weight": weight}
    return {
        "weight": weight,
        "time_limit_minutes": typed.whole_number(
            field("time_limit_minutes"), f"Time limit for {title}", 1, MAX_MINUTES
        ),
        "solutions_at": typed.moment(field("solutions_at"), f"Solutions to {title}", zone),
    }
