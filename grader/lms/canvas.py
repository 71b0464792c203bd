"""The gradebook that Canvas exports: a header, perhaps a posting row, a points row, students."""

import re

from grader.lms.sheet import Column, Gradebook, Person, by_label, label, normalised, points_in
from grader.textfiles import Row

_ASSIGNMENT = re.compile(r"(.*\S)[\s_]*\((\d+)\)", re.DOTALL)
_NO_POINTS = "there is no Points Possible row"


def read(rows: list[Row]) -> Gradebook | None:
    """None if the rows, none of them blank, are not from Canvas."""
    start = next((at for at, row in enumerate(rows) if _is_header(row)), None)
    if start is None:
        return None
    header, *body = rows = rows[start:]
    points = [row for row in body if "pointspossible" in map(label, row.cells)]
    columns = [
        Column(
            place, name.strip(), points_in(points, place) if points else _NO_POINTS, match.groups()
        )
        for place, name in enumerate(header.cells)
        if (match := _ASSIGNMENT.fullmatch(normalised(name)))
    ]
    people = [_person(at, by_label(header, row)) for at, row in enumerate(body, 1)]
    return Gradebook("Canvas", rows, [person for person in people if person], columns)


def _is_header(row: Row) -> bool:
    labels = set(map(label, row.cells))
    return labels >= {"id", "section"} and not labels.isdisjoint({"student", "lastname"})


def _person(row: int, cells: dict[str, str]) -> Person | None:
    ids = cells["id"], cells.get("sisuserid", ""), cells.get("sisloginid", "")
    if not any(ids) or label(ids[0]) == "id":  # the posting or points row, or the header again
        return None
    name = cells.get("student", f"{cells.get('lastname')}, {cells.get('firstname', '')}")
    return Person(
        row=row, name=name, lms_id=ids[0], number=ids[1], login=ids[2], section=cells["section"]
    )
