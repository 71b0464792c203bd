"""Read one student's scripts, notebooks and zips as sources."""

import re
from collections.abc import Sequence

from grader.intake import limits
from grader.intake.entries import Entry, split_path, zip_entries
from grader.intake.errors import Unreadable
from grader.intake.layouts import holds_a_class
from grader.intake.limits import MAX_UPLOAD_BYTES
from grader.intake.notebooks import notebook_text
from grader.intake.selection import is_code, is_zip, latest_copies
from grader.sandbox.limits import MAX_SOURCE_BYTES, MAX_SOURCES
from grader.textfiles import decode_source

__all__ = ["MAX_UPLOAD_BYTES", "Unreadable", "read_entries", "read_upload"]

_ACCEPTED = "Hand in a Python script (.py), a notebook (.ipynb) or a zip of them."
_JSON_OBJECT = re.compile(rb'[\xef\xbb\xbf\xff\xfe\0\s]{0,99}\{[\0\s]{0,99}"')
_WEB_PAGE = re.compile(rb"[\xef\xbb\xbf\s]{0,99}<(?:!doctype|html)", re.IGNORECASE)
_MAX_LEFT_OUT = 5


class _OverLimit(Unreadable):
    """Ends the whole submission, where another failure costs only its file."""


def read_upload(name: str, data: bytes) -> dict[str, str]:
    """Sources by name. Raises Unreadable."""
    return read_entries([Entry(split_path(name)[-1:], name, lambda size: data[:size])])


def read_entries(entries: Sequence[Entry]) -> dict[str, str]:
    """Sources by name. Raises Unreadable.

    Code that had to be left out beside other code becomes a source of one line, `# %% left out:`
    and the reason, which the sandbox's loader passes on to the student.
    """
    reader = _Reader()
    reader.add(entries, "", depth=0)
    if not reader.sources:
        raise Unreadable(next(iter(reader.left_out.values())))
    room = min(_MAX_LEFT_OUT, max(MAX_SOURCES - len(reader.sources), 0))
    left_out = list(reader.left_out.items())[:room]
    return {name: f"# %% left out: {reason}\n" for name, reason in left_out} | reader.sources


class _Reader:
    def __init__(self) -> None:
        self.sources: dict[str, str] = {}
        self.left_out: dict[str, str] = {}
        self._files = 0
        self._bytes = 0

    def add(self, entries: Sequence[Entry], prefix: str, depth: int) -> None:
        own = [entry for entry in entries if not entry.is_clutter] if depth else entries
        code = [entry for entry in own if is_code(entry)]
        if not code:
            names = ", ".join(entry.name for entry in own[:3]) + (", …" if own[3:] else "")
            found = f"No Python code was found, only {names}." if own else "No file was found."
            raise Unreadable(f"{found} {_ACCEPTED}")
        self._files += len(code)
        if self._files > MAX_SOURCES + limits.MAX_ZIP_DEPTH:
            raise _OverLimit(f"The submission has more than {MAX_SOURCES} files of code.")
        code, older = latest_copies(code)
        for entry in code:
            name = prefix + "/".join(entry.parts)
            try:
                data = self._read(entry)
                if is_zip(entry):
                    self._add_zip(entry.name, data, f"{name}/" if code[1:] else prefix, depth)
                else:
                    self.sources[name] = _source(entry.name, data)
            except _OverLimit:
                raise
            except Unreadable as error:
                self.left_out[name] = str(error)
        for entry, reason in older:
            self.left_out[prefix + "/".join(entry.parts)] = reason

    def _read(self, entry: Entry) -> bytes:
        # Charged beforehand, since a file that proves too large was unpacked all the same.
        before = self._bytes
        if before > limits.MAX_UNPACKED_BYTES:
            raise _OverLimit(
                f"The submission unpacks to more than {limits.MAX_UNPACKED_BYTES >> 20} MB. "
                "Clear the notebooks' outputs, and leave out zipped data."
            )
        self._bytes += MAX_UPLOAD_BYTES // 2
        data = entry.read()
        self._bytes = before + len(data)
        return data

    def _add_zip(self, name: str, data: bytes, prefix: str, depth: int) -> None:
        if depth == limits.MAX_ZIP_DEPTH:
            raise Unreadable(f"{name} is a zip inside {depth} others. Zip the files once.")
        entries = zip_entries(name, data)
        if holds_a_class(entries):
            raise Unreadable(f"{name} holds the work of several students. Grade it by itself.")
        self.add(entries, prefix, depth + 1)


def _source(name: str, data: bytes) -> str:
    if not data and ".ipynb" in name.lower():
        raise Unreadable(f"{name} is empty. Save the notebook and hand it in again.")
    if _WEB_PAGE.match(data):
        raise Unreadable(f"{name} is a web page under another name. {_ACCEPTED}")
    text: str | None
    # The content decides: students rename a notebook to .py, and a script to .ipynb.
    if _JSON_OBJECT.match(data) or data.strip() == b"{":
        text = notebook_text(name, data)
    else:  # UTF-16 takes two bytes a character
        text = decode_source(data) if len(data) <= 2 * MAX_SOURCE_BYTES else None
    if text is None or len(text) > MAX_SOURCE_BYTES:
        raise Unreadable(f"{name} is longer than the limit of {MAX_SOURCE_BYTES >> 10} KB of code.")
    if "\0" in text:
        raise Unreadable(f"{name} is not plain text. {_ACCEPTED}")
    return text.replace("\r\n", "\n").replace("\r", "\n")
