"""Read text and delimited tables as people and spreadsheets save them."""

import csv
import io
from collections import Counter
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = ",;\t|"
_ROWS_TO_SNIFF = 50


class UnreadableText(ValueError):
    """The message says why, in words for the person who gave the file."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    delimiter: str
    rows: list[Row]  # every row, blank ones and titles too, with its cells as written


def decode(data: bytes, encoding: str | None = None) -> str:
    return _decode(data, [encoding] if encoding else _ENCODINGS)


def decode_source(data: bytes) -> str:
    """Python's own words are ASCII, so Latin-1 garbles only another code page's comments."""
    return _decode(data, [*_ENCODINGS, "latin_1"])


def _decode(data: bytes, encodings: list[str]) -> str:
    # The library ranks by how like a language the text looks, but valid UTF-8 is no accident.
    matches = from_bytes(data, cp_isolation=encodings, threshold=10)
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise UnreadableText("The file is not text: it holds binary data, or an unusual encoding.")
    return str(match)


def read_sheet(text: str) -> Sheet:
    try:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate))
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        return Sheet(delimiter, [Row(reader.line_num, cells) for cells in reader])
    except csv.Error as error:
        raise UnreadableText(f"The file is not a CSV table: {error}.") from error


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows this delimiter cuts to one width, and that width."""
    rows = islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), _ROWS_TO_SNIFF)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
