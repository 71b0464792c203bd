"""Read a class list: a plain table as people save one, or an export from Canvas or Moodle."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.accounts import is_email
from grader.course.errors import Refused
from grader.course.roster import MAX_ENTRIES, Entry
from grader.lms import canvas, moodle
from grader.lms.roster_columns import Columns, Field, columns_by_header, columns_by_shape
from grader.lms.sheet import Gradebook, label
from grader.textfiles import Row, UnreadableText, decode, read_sheet

MAX_BYTES = 16 << 20
_MAX_TITLE_ROWS = 50
_MAX_CELL_CHARS = 300
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FOOTER = re.compile(r"(grand |sub)?(totals?|sum|count|averages?|mean)\b\W*(students)?\W*\d*", re.I)
_STAFF = re.compile(r"teach|instruct|assist|tutor|profess|observ|design|manag|staff|^ta\b", re.I)
_PARTICIPANT = re.compile(r"[^\W\d_]{6}\D*\d+$")
_TEST_STUDENT = ("student,test", "teststudent")
_NO_VALUE = ("-", "n/a", "#n/a", "null", "nan")
# What spreadsheets and exports put around a value to keep it as text.
_WRAPPED = re.compile(r"""="(.*)"|'([\d=+@-].*)|"(.*)\"""")
_WORD = re.compile(r"[^\W_]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


class Roster(NamedTuple):
    entries: list[Entry]
    notes: list[str]  # how the file was read, and what in it was passed over


def read_roster(data: bytes, *, domain: str = "", encoding: str | None = None) -> Roster:
    """With a `domain`, a row that has a login and no address gets login@domain. Raises Refused."""
    domain = domain.strip().removeprefix("@")
    if domain and not is_email(f"login@{domain}"):
        raise Refused("Give the email domain alone, such as example.edu.")
    rows = _rows(data, encoding)
    start, columns = _header(rows)
    header = rows[start] if start >= 0 else None
    export = _export(rows, start, columns)
    if export:
        notes = [f"Read as an export from {export.lms}."]
        entries = _from_export(export, columns, domain)
    else:
        columns = columns or columns_by_shape(rows)
        columns.require_enough(header)
        notes = columns.describe(header)
        entries = _from_table(rows, start, columns, domain, notes)
    if not entries:
        raise Refused("The file lists no students.")
    if len(entries) > MAX_ENTRIES:
        raise Refused(f"A roster can have at most {MAX_ENTRIES:,} rows.")
    if without := sum(not (entry.email or entry.flaw) for entry in entries):
        notes.append(
            f"Rows without an email address: {without:,}. These students choose one when they open "
            "their invitation. If addresses are login@domain, give the domain and import again."
        )
    return Roster(entries, notes)


def _rows(data: bytes, encoding: str | None) -> list[Row]:
    if len(data) > MAX_BYTES:
        raise Refused(f"The file is larger than {MAX_BYTES >> 20} MB.")
    if data.startswith(_WORKBOOKS):
        raise Refused("The file is a workbook or an archive. Save it as CSV, and use that.")
    try:
        text = decode(data, encoding)
        if max(text.count("\n"), text.count("\r")) > 10 * MAX_ENTRIES:
            raise Refused(f"A roster can have at most {MAX_ENTRIES:,} rows.")
        rows = read_sheet(text).rows
    except UnreadableText as error:
        raise Refused(str(error)) from error
    cleaned = (Row(row.line, [cell and _clean(cell) for cell in row.cells]) for row in rows)
    return [row for row in cleaned if any(map(_WORD.search, row.cells))]


def _clean(cell: str) -> str:
    # The cut leaves an overlong value long enough to be refused.
    cell = " ".join(cell.split())[:_MAX_CELL_CHARS]
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = wrapped[wrapped.lastindex or 0]
    return "" if cell.lower() in _NO_VALUE else cell


def _header(rows: Sequence[Row]) -> tuple[int, Columns | None]:
    """Of the first rows, the one that names most columns. A title may name one by chance."""
    found = [
        columns_by_header(row, rows[at + 1 :]) for at, row in enumerate(rows[:_MAX_TITLE_ROWS])
    ]
    best = max(range(len(found)), key=lambda at: found[at].named, default=-1)
    return (best, found[best]) if found and found[best].named else (-1, None)


def _export(rows: list[Row], start: int, columns: Columns | None) -> Gradebook | None:
    """A plain table may also have Student, ID and Section, so those alone do not mean Canvas."""
    labels = set(map(label, rows[start].cells)) if columns else set()
    if "sisloginid" in labels or any(label(row.cells[0]) == "pointspossible" for row in rows[:5]):
        return canvas.read(rows)
    # A worksheet's "Participant 5521" is no student id, though in German its header is ID.
    numbered = rows and _PARTICIPANT.match(rows[-1].cells[0])
    worksheet = moodle.read(rows) if numbered or not (columns and columns.has_names) else None
    return worksheet if worksheet and worksheet.people else None


def _from_export(export: Gradebook, columns: Columns | None, domain: str) -> list[Entry]:
    entries = []
    for person in export.people:
        row = export.rows[person.row]
        if label(person.name) in _TEST_STUDENT and not person.number:
            continue
        added_by_hand = columns.cell(row, Field.EMAIL) if columns else ""
        email = _address(person.email or added_by_hand, person.login, domain)
        # Moodle's participant number changes with the assignment, so it identifies no one.
        lms_id = person.lms_id if export.lms == "Canvas" else ""
        entry = Entry(row.line, person.name, email, person.number, lms_id, person.section)
        entries.append(_checked(entry, row, export.rows[0]))
    if entries and not any(entry.name for entry in entries):
        raise Refused("The worksheet hides who is who. Export Moodle's list of participants.")
    return entries


def _from_table(
    rows: list[Row], start: int, columns: Columns, domain: str, notes: list[str]
) -> list[Entry]:
    entries, passed_over, staff = [], [], []
    header = rows[start] if start >= 0 else None
    for row in rows[start + 1 :]:
        email = _address(columns.cell(row, Field.EMAIL), columns.cell(row, Field.LOGIN), domain)
        filled = [cell for cell in row.cells if cell]
        if header and row.cells == header.cells:
            continue
        if "@" not in email and (_FOOTER.fullmatch(filled[0]) or (not header and len(filled) == 1)):
            passed_over.append(row.line)
        elif _STAFF.search(columns.cell(row, Field.ROLE)):
            staff.append(row.line)
        else:
            student_id, section = columns.cell(row, Field.ID), columns.cell(row, Field.SECTION)
            name = columns.name(row) if columns.has_names else email
            entry = Entry(row.line, name, email, student_id, "", section)
            entries.append(_checked(entry, row, header))
    for lines, why in (
        (passed_over, "a title or total"),
        (staff, "staff, who are added one by one"),
    ):
        if lines:
            notes.append(f"Passed over as {why}: line {', '.join(map(str, lines[:20]))}.")
    return entries


def _address(cell: str, login: str, domain: str) -> str:
    if cell:
        return cell.rpartition("<")[2].removeprefix("mailto:").rstrip(">;,")
    return login if "@" in login else f"{login}@{domain}" if login and domain else ""


def _checked(entry: Entry, row: Row, header: Row | None) -> Entry:
    if header and any(row.cells[len(header.cells) :]):
        flaw = "The row has more cells than the header. A name with a comma needs quotes."
        return replace(entry, flaw=flaw)
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", entry.student_id, re.I):
        flaw = f"A spreadsheet has rounded the id to {entry.student_id}. Save the column as text."
        return replace(entry, flaw=flaw)
    if "@" in entry.name and entry.name != entry.email:
        return replace(entry, flaw="The name holds an email address. Check the row's quotes.")
    # pandas writes whole numbers as 12.0 in a column with gaps.
    ids = (re.sub(r"^(\d+)\.0$", r"\1", each) for each in (entry.student_id, entry.lms_id))
    return replace(entry, student_id=next(ids), lms_id=next(ids))
