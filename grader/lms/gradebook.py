"""Read a teacher's gradebook file, whichever LMS it came from."""

from codecs import BOM_UTF8

from msgspec.structs import replace

from grader.lms import canvas, moodle
from grader.lms.sheet import Gradebook, GradebookError
from grader.textfiles import UnreadableText, decode, read_sheet

MAX_BYTES = 64 << 20


class NotAGradebook(GradebookError):
    """The file is a table, but neither Canvas's nor Moodle's."""


def read_gradebook(data: bytes, encoding: str | None = None) -> Gradebook:
    """Raises GradebookError."""
    if len(data) > MAX_BYTES:
        raise GradebookError(f"It is larger than {MAX_BYTES >> 20} MB.")
    if data.startswith(b"PK\x03\x04"):
        raise GradebookError("It is a workbook or an archive. Use the CSV file that the LMS gives.")
    try:
        text = decode(data, encoding)
        sheet = read_sheet(text)
    except UnreadableText as error:
        raise GradebookError(str(error)) from error
    # An upload fails on a blank row or a title, and on any other separator or encoding.
    rows = [row for row in sheet.rows if any(cell.strip() for cell in row.cells)]
    if not (gradebook := canvas.read(rows) or moodle.read(rows)):
        raise NotAGradebook(
            "It is neither a Canvas gradebook (with the columns Student, ID and Section) nor a "
            "Moodle grading worksheet (with Identifier, Grade and Maximum Grade)."
        )
    if not gradebook.people:
        raise GradebookError("It lists no students.")
    return replace(
        gradebook,
        delimiter=";" if sheet.delimiter == ";" else ",",
        line_end="\r\n" if "\r\n" in text else "\n",
        encoding="utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8",
    )
