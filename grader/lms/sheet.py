"""What Canvas's gradebook and Moodle's worksheet have in common: people, and columns for marks."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.textfiles import Row

# Three digits after the only mark could be thousands or decimals, so that form does not match.
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[.,'\s]\d{3})+(?=[.,]))(?:([.,])(\d{1,2}|\d{4,}))?")


class GradebookError(ValueError):
    """The message says what is wrong with the file, and what to do."""


class Person(Struct, frozen=True, kw_only=True):
    """One student's row. A field that the file lacks is empty."""

    row: int  # its place in `Gradebook.rows`
    lms_id: str  # Canvas's user id, or Moodle's participant number for this assignment
    name: str = ""  # as written: "Family, Given" in Canvas
    number: str = ""  # the institution's own id
    login: str = ""
    email: str = ""
    section: str = ""
    group: str = ""  # Moodle shows it when groups hand in together


class Points(Struct, frozen=True):
    value: float
    decimal_mark: str


class Column(Struct, frozen=True):
    place: int
    header: str
    points: Points | str  # or else why the file does not give them
    aliases: tuple[str, ...] = ()  # Canvas's title alone, and its id

    def cell(self, share: float) -> str:
        """A share of full marks, scaled to the column's points and written as the file does."""
        assert isinstance(self.points, Points)
        return f"{share * self.points.value:.2f}".replace(".", self.points.decimal_mark)


class Gradebook(Struct, frozen=True):
    lms: str  # "Canvas" or "Moodle"
    rows: list[Row]  # the header first, with cells as written
    people: list[Person]
    columns: list[Column]  # those that may take marks
    delimiter: str = ","
    line_end: str = "\n"
    encoding: str = "utf-8"

    def column(self, wanted: str | None = None) -> Column:
        """The one with this header, title or id. It may be left out where there is only one."""
        if not self.columns:
            raise GradebookError(
                f"It has no column for marks. Set the assignment up in {self.lms}, with points, "
                "and download the file again."
            )
        found = [
            column
            for column in self.columns
            if wanted is None or label(wanted) in map(label, [column.header, *column.aliases])
        ]
        if len(found) != 1:
            trouble = "Several columns could be meant" if found else f"It has no column {wanted!r}"
            choices = "".join(f"\n  {column.header}" for column in found or self.columns)
            raise GradebookError(f"{trouble}. Name one of these as the column:{choices}")
        (column,) = found
        if isinstance(column.points, str):
            raise GradebookError(
                f"It does not say how many points {column.header!r} is out of: {column.points}. "
                f"Give the assignment points in {self.lms}, and use the file as it is downloaded."
            )
        return column

    def cell(self, person: Person, column: Column) -> str:
        return cell_at(self.rows[person.row].cells, column.place)

    def filled(self, column: Column, shares: Mapping[Person, float]) -> bytes:
        """The file, ready to upload, with each share of full marks entered and no other change."""
        table = [list(row.cells) for row in self.rows]
        for person, share in shares.items():
            cells = table[person.row]
            cells += [""] * (column.place + 1 - len(cells))
            cells[column.place] = column.cell(share)
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(table)
        return text.getvalue().encode(self.encoding)


def normalised(text: str) -> str:
    """With full-width digits and brackets as plain ones."""
    return unicodedata.normalize("NFKC", text).strip()


def label(text: str) -> str:
    """A header, whatever its letter case, spaces and underscores."""
    return re.sub(r"[\s_\ufeff]", "", normalised(text)).casefold()


def cell_at(cells: Sequence[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) else ""


def by_label(header: Row, row: Row) -> dict[str, str]:
    """A row's cells by their headers' labels. The first of two equal headers wins."""
    pairs = [(label(name), cell_at(row.cells, at)) for at, name in enumerate(header.cells)]
    return dict(reversed(pairs))


def points_in(rows: Sequence[Row], place: int) -> Points | str:
    """The points that all of these rows give, or else which row does not."""
    first = read_points(cell_at(rows[0].cells, place))
    for row in rows:
        points = read_points(cell := cell_at(row.cells, place))
        if not (first and points and points.value == first.value > 0):
            return f"line {row.line} has {cell!r}" if cell else f"line {row.line} leaves it empty"
    assert first is not None
    return first


def read_points(cell: str) -> Points | None:
    if not (match := _NUMBER.fullmatch(normalised(cell))):
        return None
    whole = re.sub(r"\D", "", match[1])
    # Both systems read a full stop in any language, so it is the mark where the file shows none.
    return Points(float(f"{whole}.{match[3] or 0}"), match[2] or ".")
