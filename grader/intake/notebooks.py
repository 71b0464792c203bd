"""A Jupyter notebook as editable text: each code cell under a line `# %% cell N`."""

import re

import msgspec

from grader.intake.errors import Unreadable
from grader.textfiles import decode

# Python writes these into saved outputs, though JSON has no such numbers. No string ends a line so.
_NOT_A_NUMBER = re.compile(r"(?:NaN|-?Infinity)(?=,?\r?\n)")
# An output that was cut in the middle of an emoji ends in half of a surrogate pair.
_HALF_PAIR = re.compile(r"(\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)


class _Cell(msgspec.Struct, gc=False):
    """Outputs and attachments are not named here, so the decoder steps over them."""

    cell_type: str
    source: str | list[str] | None = None
    input: str | list[str] | None = None  # in format 3


class _Worksheet(msgspec.Struct):
    cells: list[_Cell]


class _Notebook(msgspec.Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Worksheet] = []  # in format 3


_DECODER = msgspec.json.Decoder(_Notebook)


def notebook_text(name: str, data: bytes) -> str:
    """Cells are numbered from the top, text cells included, as Jupyter and VS Code count them."""
    try:
        notebook = _parse(data)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"{name} is not a whole notebook: it is cut short or damaged. Open it in Jupyter, "
            "save it and hand it in again."
        ) from error
    cells = notebook.cells or [cell for sheet in notebook.worksheets for cell in sheet.cells]
    numbered = (
        (number, "".join(cell.source or cell.input or "").rstrip())
        for number, cell in enumerate(cells, 1)
        if cell.cell_type == "code"
    )
    text = "\n".join(f"# %% cell {number}\n{code}\n" for number, code in numbered if code)
    if not text:
        raise Unreadable(f"{name} has no code cells with code in them.")
    return text


def _parse(data: bytes) -> _Notebook:
    try:
        return _DECODER.decode(data)
    except ValueError:
        text = _NOT_A_NUMBER.sub("null", decode(data))
        return _DECODER.decode(_HALF_PAIR.sub(lambda match: match[1] or r"\ufffd", text))
