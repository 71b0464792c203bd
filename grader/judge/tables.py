"""An exercise's hidden tables, read from CSV."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.judge.errors import ContentError
from grader.textfiles import Row, UnreadableText, decode, read_sheet

_COMMA_NUMBER = re.compile(r"[-+]?[\d.]*\d,[\d,.]+")


class Table(Struct, frozen=True):
    """`y` is the last column and `X` the others: numbers if all of them are, else strings."""

    name: str
    columns: tuple[str, ...]
    X: NDArray[Any]
    y: NDArray[Any]

    def sample(self, rng: np.random.Generator, rows: int | None = None) -> "Table":
        """That many rows, or all of them, in a random order."""
        chosen = rng.permutation(len(self.y))[:rows]
        return Table(self.name, self.columns, self.X[chosen], self.y[chosen])


def read_table(file: Path) -> Table:
    try:
        sheet = read_sheet(decode(file.read_bytes()))
    except UnreadableText as error:
        raise ContentError(f"{file}: {error}") from error
    rows = [Row(line, [cell.strip() for cell in cells]) for line, cells in sheet.rows]
    rows = [row for row in rows if any(row.cells) and not row.cells[0].startswith("# ")]
    filled = [sum(map(bool, row.cells)) for row in rows]
    if not rows or (start := filled.index(max(filled))) == len(rows) - 1:
        raise ContentError(f"{file}: a table needs a header row, then at least one row of data")
    header, body = rows[start], rows[start + 1 :]  # anything above the header is a title
    used = [index for index, name in enumerate(header.cells) if name]
    if _numbers([header.cells[index] for index in used[:-1] or used]) is not None:
        raise ContentError(f"{file}, line {header.line}: the header must name every column")
    columns = [_column(file, header.cells[i], body, i, sheet.delimiter != ",") for i in used]
    features = np.column_stack(columns[:-1]) if len(used) > 1 else np.empty((len(body), 0))
    if features.dtype.kind == "i":
        features = features.astype(float)
    return Table(file.stem, tuple(header.cells[index] for index in used), features, columns[-1])


def _column(file: Path, name: str, rows: list[Row], index: int, commas: bool) -> NDArray[Any]:
    cells = [row.cells[index] if index < len(row.cells) else "" for row in rows]
    if "" in cells:
        raise ContentError(f"{file}, line {rows[cells.index('')].line}: {name} is empty")
    decimal_commas = commas and not any("." in cell for cell in cells)
    values = _numbers([cell.replace(",", ".") for cell in cells] if decimal_commas else cells)
    if values is not None:
        return values
    words = {cell for cell in set(cells) if _numbers([cell]) is None}
    odd = [at for at, cell in enumerate(cells) if cell in words]
    if len(odd) < len(cells) / 2 or _COMMA_NUMBER.fullmatch(cells[odd[0]]):
        raise ContentError(
            f"{file}, line {rows[odd[0]].line}: {name} holds numbers, but {cells[odd[0]]!r} "
            "cannot be read as one. Write numbers like 1234.5."
        )
    return np.array(cells)


def _numbers(cells: list[str]) -> NDArray[Any] | None:
    for kind in (int, float):
        try:
            values = np.array([kind(cell.replace("−", "-")) for cell in cells])
        except ValueError:
            continue
        return values if np.isfinite(values).all() else None
    return None
