"""Read the numbers, times and words that staff type. A refusal names the field by its `label`."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from grader.course.errors import Refused

MAX_TEXT_CHARS = 5000
_YEARS = range(2000, 2200)


def number(typed: str, label: str, least: float, most: float) -> float | None:
    """None if it was left empty."""
    if not typed.strip():
        return None
    refusal = Refused(f"{label}: give a number from {least:g} to {most:g}.")
    try:
        value = float(typed)
    except ValueError:
        raise refusal from None
    if not least <= value <= most:
        raise refusal
    return value


def whole_number(typed: str, label: str, least: int, most: int) -> int | None:
    if (value := number(typed, label, least, most)) is None:
        return None
    if not value.is_integer():
        raise Refused(f"{label}: give a whole number.")
    return int(value)


def moment(typed: str, label: str, zone: ZoneInfo) -> datetime | None:
    """A time on the zone's clocks, in UTC. One that they skip or show twice is never guessed at."""
    if not (typed := typed.strip()):
        return None
    refusal = Refused(f"{label}: give a date and a time, such as 2030-03-14 23:59.")
    try:
        wall = datetime.strptime(typed.replace("T", " "), "%Y-%m-%d %H:%M")
    except ValueError:
        raise refusal from None
    if wall.year not in _YEARS:
        raise refusal
    first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        trouble, way = (
            ("happens twice", "back") if first < second else ("does not exist", "forward")
        )
        raise Refused(
            f"{label}: {wall:%H:%M} on {wall.day} {wall:%B %Y} {trouble} in {zone.key}, because "
            f"the clocks go {way}. Choose a time before or after the change."
        )
    return first


def text(typed: str, label: str) -> str:
    tidy = typed.replace("\r\n", "\n").replace("\0", "").strip()
    if len(tidy) > MAX_TEXT_CHARS:
        raise Refused(f"{label}: the limit is {MAX_TEXT_CHARS:,} characters.")
    return tidy


def reason(typed: str) -> str:
    if tidy := text(typed, "Reason"):
        return tidy
    raise Refused("Give a reason. It goes in the audit log, and the student does not see it.")
