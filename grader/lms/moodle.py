"""An assignment's grading worksheet from Moodle.

Its headers are in the teacher's language. Where they are not English, the shape decides: the
identifier comes first, the name next, and the grade just before the maximum grade.
"""

import re

from grader.lms.sheet import (
    Column,
    Gradebook,
    Person,
    Points,
    by_label,
    cell_at,
    label,
    points_in,
    read_points,
)
from grader.textfiles import Row

_PARTICIPANT = re.compile(r"[^\W\d_]\D*(\d+)")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_LEAST_COLUMNS = 6  # identifier, status, grade, maximum grade, and two dates


def read(rows: list[Row]) -> Gradebook | None:
    """None if the rows, none of them blank, are not a worksheet."""
    if english := [at for at, row in enumerate(rows) if "identifier" in map(label, row.cells)]:
        return _read_english(rows[english[0] :])
    wide = (at for at, row in enumerate(rows) if sum(map(bool, row.cells)) >= _LEAST_COLUMNS)
    return _read_translated(rows[next(wide, len(rows)) :])


def _read_english(rows: list[Row]) -> Gradebook | None:
    header, labels = rows[0], [label(cell) for cell in rows[0].cells]
    if "grade" not in labels:
        return None
    people = []
    for at, row in enumerate(rows):
        cells = by_label(header, row)
        if match := _PARTICIPANT.fullmatch(cells["identifier"]):
            person = Person(
                row=at,
                lms_id=match[1],
                name=cells.get("fullname", ""),
                number=cells.get("idnumber", ""),
                login=cells.get("username", ""),
                email=cells.get("emailaddress", ""),
                group=cells.get("group", ""),
            )
            people.append(person)
    most = labels.index("maximumgrade") if "maximumgrade" in labels else len(labels)
    return Gradebook("Moodle", rows, people, [_column(rows, people, labels.index("grade"), most)])


def _read_translated(rows: list[Row]) -> Gradebook | None:
    numbered = [(at, _PARTICIPANT.fullmatch(cell_at(row.cells, 0))) for at, row in enumerate(rows)]
    people = [_translated_person(at, match[1], rows[at]) for at, match in numbered[1:] if match]
    if not people:
        return None
    columns = [_column(rows, people, at, at + 1) for at in range(2, len(rows[0].cells) - 1)]
    columns = [
        column
        for column in columns
        if isinstance(column.points, Points)
        and all(_is_mark(rows[each.row], column.place) for each in people)
    ]
    return Gradebook("Moodle", rows, people, columns) if columns else None


def _translated_person(at: int, lms_id: str, row: Row) -> Person:
    cells = [cell.strip() for cell in row.cells]
    email = next((cell for cell in cells if _EMAIL.fullmatch(cell)), "")
    # Blind marking drops the name together with the address, and the status then comes second.
    return Person(row=at, lms_id=lms_id, name=cells[1] if email else "", email=email)


def _is_mark(row: Row, place: int) -> bool:
    return not (cell := cell_at(row.cells, place)) or read_points(cell) is not None


def _column(rows: list[Row], people: list[Person], place: int, most_place: int) -> Column:
    """Every row repeats the maximum grade."""
    points: Points | str = "there is no Maximum Grade"
    if people and most_place < len(rows[0].cells):
        points = points_in([rows[person.row] for person in people], most_place)
    return Column(place, rows[0].cells[place].strip(), points)
