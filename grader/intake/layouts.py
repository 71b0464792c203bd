"""Tell from the names in an LMS's download whose each file is, and of which attempt."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.intake.entries import Entry
from grader.intake.errors import Unreadable
from grader.intake.selection import is_code


class Claim(NamedTuple):
    """A file that belongs to one attempt by one student."""

    entry: Entry
    parts: tuple[str, ...]  # the path as the student named it; empty for the LMS's own receipt
    folder: str  # the folder that holds the attempt, where it has one
    student: str
    name: str = ""
    email: str = ""
    late: bool = False
    attempt: tuple[int | str, ...] = ()  # later attempts sort later
    alias: str = ""  # tells apart students whose id and name are both the same


_CANVAS = re.compile(
    r"(?P<name>[^\WA-Z]*?)(?P<late>_?LATE)?_(?P<id>[1-9]\d*)_"
    r"(?:(?P<file>[1-9]\d*)_(?P<original>.+)|(?P<entry>(?:text|link)\.html))"
)
# Tried first, since a group's name may end in a small number: team_1_4107_880213_hw1.py.
_CANVAS_LONG_ID = re.compile(_CANVAS.pattern.replace(r"<id>[1-9]\d*", r"<id>[1-9]\d{2,}"))
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})_"
    r"(?:(?P<file>\d+)_(?P<original>.+)|(?P<entry>(?:text|link)\.html))"
)
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<original>.*))?"
)
_BLACKBOARD = re.compile(
    r"(?P<left>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)"
)
_BLACKBOARD_RECEIPT = re.compile(r"Name: *(?P<name>[^\r\n]*) \((?P<login>[^()\r\n]+)\)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<folder>\d+) ?- (?P<name>.+?) ?- "
    r"(?P<date>(?:[^-]{0,16}\b20\d\d|20\d\d-\d\d-\d\d),? (?:[^-\d]{0,4})?"
    r"(?P<hour>\d\d?)[:_h.]?(?P<minute>\d\d)\s?(?P<half>[AaPp]\.?[Mm]\.?)?)(?: - (?P<original>.+))?"
)
# How the months begin in English, French, Spanish, Portuguese, Dutch and German.
_MONTHS = (
    *("jan|ene", "f[eé]", "m[aä]r|mrt|maa", "a[pvb]r", "ma[yi]|mei", "jun|juin", "jul|juil"),
    *("aug|ao|ago", "se", "o[cku]t", "nov", "d[eéi][cz]"),
)
_GRADESCOPE_LIST = "submission_metadata.yml"
_MAX_NAME_CHARS = 400


def recognise(entries: Sequence[Entry]) -> tuple[str, list[Claim]]:
    """The LMS that wrote these names, if any, and the files that it assigns to students."""
    # One student's oddly named file must not decide for the class.
    readings = [(lms, read(entries)) for lms, read in _LAYOUTS.items()]
    lms, claims = max(readings, key=lambda reading: len(reading[1]))
    return (lms, claims) if claims and 2 * len(claims) >= sum(map(is_code, entries)) else ("", [])


def holds_a_class(entries: Sequence[Entry]) -> bool:
    if any(entry.name == _GRADESCOPE_LIST for entry in entries):
        return True
    claims = recognise([entry for entry in entries if is_code(entry) and not entry.is_clutter])[1]
    return len({claim.student for claim in claims}) > 1


def _matches(
    entries: Sequence[Entry], *patterns: re.Pattern[str]
) -> Iterator[tuple[Entry, re.Match[str], tuple[str, ...], str]]:
    """Each entry's outermost name to fit, the path that follows it, and the folder it names."""
    for entry in entries:
        names = (pair for pair in enumerate(entry.parts) if len(pair[1]) <= _MAX_NAME_CHARS)
        tries = ((depth, form.fullmatch(name)) for depth, name in names for form in patterns)
        for depth, match in tries:
            if match:
                below = entry.parts[depth + 1 :]
                folder = entry.source.rsplit("/", len(below))[0] if below else ""
                original = (match["original"],) if match["original"] else ()
                yield entry, match, original + below, folder
                break


def _canvas(entries: Sequence[Entry]) -> list[Claim]:
    found = list(_matches(entries, _CANVAS_ANONYMOUS, _CANVAS_LONG_ID, _CANVAS))
    # Numbered names such as lab_1_1001_ann.py fit too. In Canvas's, no two files share a number,
    # no two students do, and there is more than one student or little to confuse.
    people = {(match["id"], match["name"]) for _, match, _, _ in found}
    files = {(match["file"], match["original"]) for _, match, _, _ in found if match["file"]}
    if len(dict(people)) < len(people) or len(dict(files)) < len(files):
        return []
    if len(people) == 1 and len(files) > (3 if len(found[0][1]["id"]) > 3 else 1):
        return []
    return [
        Claim(entry, parts or (entry.name,), folder, match["id"], late=bool(match["late"]))
        for entry, match, parts, folder in found
    ]


def _moodle(entries: Sequence[Entry]) -> list[Claim]:
    return [
        Claim(entry, parts, folder, match["id"] or match["name"], match["name"])
        for entry, match, parts, folder in _matches(entries, _MOODLE)
    ]


def _blackboard(entries: Sequence[Entry]) -> list[Claim]:
    found = list(_matches(entries, _BLACKBOARD))
    # Titles and logins may both hold underscores. A receipt settles it; else all share the title.
    title = os.path.commonprefix([match["left"] for _, match, _, _ in found])  # noqa: RUF071
    people: dict[str, tuple[str, str]] = {}
    for entry, match, parts, _ in found:
        if not parts and match["left"] not in people:
            with suppress(Unreadable):
                said = _BLACKBOARD_RECEIPT.search(entry.fetch(500).decode(errors="replace"))
                if said and match["left"].endswith(f"_{said['login']}"):
                    people[match["left"]] = said["login"], said["name"]
    claims = []
    for entry, match, parts, folder in found:
        left = match["left"]
        login, name = people.get(left, (left[title.rfind("_") + 1 :], ""))
        claims.append(
            Claim(entry, parts, folder, login, name, attempt=(match["time"],), alias=left)
        )
    return claims


def _brightspace(entries: Sequence[Entry]) -> list[Claim]:
    return [
        Claim(entry, parts, folder, match["id"], match["name"], attempt=_moment(match))
        for entry, match, parts, folder in _matches(entries, _BRIGHTSPACE)
    ]


def _moment(match: re.Match[str]) -> tuple[int | str, ...]:
    date = match.string[match.start("date") : match.start("hour")].lower()
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    months = [
        number for number, start in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{start})", date)
    ]
    day = [max(numbers), months[0], min(numbers)] if months else numbers
    if not months and numbers[0] < numbers[-1] > 31:
        day = [numbers[-1], *reversed(numbers[:-1])]
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"][0] in "Pp")
    return (*[*day, 0, 0][:3], hour, int(match["minute"]), match["date"])


def _gradescope(entries: Sequence[Entry]) -> list[Claim]:
    metadata = [entry for entry in entries if entry.name == _GRADESCOPE_LIST]
    if not metadata:
        return []
    from grader.intake.gradescope import read_metadata  # YAML takes long to import

    listing = min(metadata, key=lambda entry: len(entry.parts))
    root = listing.parts[:-1]
    inside = [entry for entry in entries if entry.parts[: len(root)] == root]
    if not any(entry.parts[len(root)].startswith("submission_") for entry in inside):
        return []
    records = read_metadata(listing)
    claims = []
    for entry in inside:
        key, *below = entry.parts[len(root) :]
        if record := records.get(key):
            folder = entry.source.rsplit("/", len(below))[0] if below else ""
            for person in record.submitters:
                email = person.get(":email", "")
                claims.append(
                    Claim(
                        entry,
                        tuple(below) or (key,),
                        folder,
                        student=person.get(":sid") or email or key,
                        name=person.get(":name", ""),
                        email=email,
                        attempt=(record.created_at, key),
                        alias=email,
                    )
                )
    return claims


# The loosest pattern comes last, to lose a tie.
_LAYOUTS: dict[str, Callable[[Sequence[Entry]], list[Claim]]] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "Gradescope": _gradescope,
    "Canvas": _canvas,
}
