"""Parse a source: a script as a whole, a notebook cell by cell, either without IPython's magics.

Each cell is compiled under a name of its own, such as "hw1.ipynb, cell 4", so that tracebacks
give places as the student sees them.
"""

import __future__

import ast
import re
from types import CodeType

CELL_MARK = "# %% cell "
LEFT_OUT_MARK = "# %% left out: "

_CELL_LINE = re.compile(rf"^{CELL_MARK}(\d{{1,6}})[ \t]*$\n?", re.MULTILINE)
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*(%%(\w+)(.*))")
_RUN_THEIR_BODY = {"time", "capture", "prun", "timeit"}
_MAGIC = re.compile(
    r"([ \t]*)(?:%time[ \t]+(?P<timed>.+)|%run[ \t]+(?:-\w )*['\"]?(?:\./)?(?P<run>\w+).*"
    r"|(?P<pylab>%pylab).*|(?P<target>[\w, ]+=)[ \t]*[!%].*"
    r"|(?:[!?]|%+[A-Za-z]|(?:pip3?|conda) install )(?:.*\\\n)*.*|[\w.]+\?\??[ \t]*$)",
    re.MULTILINE,
)
# Enough of Python's grammar to tell where a statement starts.
_TOKEN = re.compile(
    r"#.*|\\\n|[][(){}\n]|(\"\"\"|''')(?:\\[\s\S]|[\s\S])*?(?:\1|\Z)"
    r"|(['\"])(?:\\[\s\S]|[^\\\n])*?(?:\2|$)",
    re.MULTILINE,
)
# Code pasted from a web page brings these, which look like nothing wrong.
_PASTED_SPACES = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
_PYTHON_2 = re.compile(
    r"\bprint +[\"'\w]|\bexcept [\w.]+, *\w+:|\braise \w+,|<>|`.+`|\blambda *\(|\bur['\"]|\b\d+L\b"
)
_BINDING = re.compile(r"^(?:[ \t]*(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=(?!=))", re.MULTILINE)


class Cell:
    def __init__(self, file: str, number: str, text: str) -> None:
        self.file, self.number, self.text = file, number, text
        self.place = f"{file}, cell {number}" if number else file
        self.body: list[ast.stmt] = []
        self.error: SyntaxError | None = None
        self.magics: list[int] = []  # the lines that only IPython can run
        self.writes = ""  # the file that `%%writefile` makes of the body

    def meant_to_bind(self) -> set[str]:
        """What a cell that cannot be parsed seems to define."""
        return {match[1] or match[2] for match in _BINDING.finditer(self.text)}


def compile_code(code: str | list[ast.stmt], place: str, flags: int = 0) -> CodeType:
    """Annotations are never evaluated, so one that names an absent library costs nothing."""
    source = code if isinstance(code, str) else ast.Module(code, [])
    flags |= __future__.annotations.compiler_flag
    compiled: CodeType = compile(source, place, "exec", flags, dont_inherit=True)
    return compiled


def read_cells(file: str, text: str) -> list[Cell]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    first, *rest = _CELL_LINE.split(text)
    cells = [Cell(file, "", first)] if first.strip() or not rest else []
    seen: dict[str, int] = {}
    for number, code in zip(rest[::2], rest[1::2], strict=True):
        seen[number] = seen.get(number, 0) + 1  # a cell may be pasted twice in the editor
        cells.append(Cell(file, number + (f" ({seen[number]})" if seen[number] > 1 else ""), code))
    for cell in cells:
        try:
            _parse(cell)
        except SyntaxError as error:
            cell.body, cell.error = [], _explained(error, cell)
    return cells


def _parse(cell: Cell) -> None:
    code, magic = cell.text, ""
    if "%%" in code and (opening := _CELL_MAGIC.match(code)):
        magic, argument = opening[2], opening[3].split()
        if magic in ("writefile", "file") and argument and argument[-1].endswith(".py"):
            cell.writes = argument[-1].removeprefix("./")
        elif magic not in _RUN_THEIR_BODY:
            cell.magics.append(1)
            return
        code = code[: opening.start(1)] + code[opening.end(1) :]
    try:
        body = ast.parse(code, cell.place).body
    except SyntaxError:
        body = ast.parse(_without_magics(_dedented(code, cell), cell), cell.place).body
    if "run_cell_magic" in code:
        body = [inner for statement in body for inner in _exported_cell(statement)]
    if magic == "timeit":  # it keeps no variables, but a definition under it is still an answer
        body = [statement for statement in body if isinstance(statement, ast.FunctionDef)]
    cell.body = [each for each in body if getattr(each, "module", "") != "__future__"]
    # Some mistakes, such as `return` outside a function, show only when compiling.
    compile_code(cell.body, cell.place, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def _dedented(code: str, cell: Cell) -> str:
    """IPython takes the indent of a cell's first line off every line."""
    first = code.lstrip("\n")
    indent = first[: len(first) - len(first.lstrip(" \t"))] if cell.number else ""
    return "\n".join(line.removeprefix(indent) for line in code.split("\n"))


def _without_magics(code: str, cell: Cell) -> str:
    pieces = []
    position = depth = 0
    line, at_start = 1, True
    while position < len(code):
        if at_start and (magic := _MAGIC.match(code, position)):
            if not (magic["timed"] or magic["run"]):
                cell.magics.append(line)
            piece, end = magic[1] + _python_for(magic) + "\n" * magic[0].count("\n"), magic.end()
            at_start = False
        elif token := _TOKEN.search(code, position):
            piece = code[position : token.start()].translate(_PASTED_SPACES) + token[0]
            end = token.end()
            depth = max(depth + (token[0] in "([{") - (token[0] in ")]}"), 0)
            at_start = token[0] == "\n" and not depth
        else:
            piece, end = code[position:].translate(_PASTED_SPACES), len(code)
        pieces.append(piece)
        line += piece.count("\n")
        position = end
    return "".join(pieces)


def _python_for(magic: re.Match[str]) -> str:
    if magic["pylab"]:
        return "import numpy, numpy as np; from numpy import *; from pylab import *"
    if magic["run"] and magic["run"].isidentifier():
        return f"from {magic['run']} import *"
    if magic["target"]:
        return f"{magic['target']} get_ipython()"
    return magic["timed"] or "pass"


def _exported_cell(statement: ast.stmt) -> list[ast.stmt]:
    """Jupyter exports a `%%time` cell to a script as a call, with the code in a string."""
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant("time" | "capture"), _, ast.Constant(str(code))],
            )
        ):
            try:
                tree = ast.parse(code)
            except SyntaxError:
                return [statement]
            for node in ast.walk(tree):
                ast.copy_location(node, statement)
            return tree.body
    return [statement]


def _explained(error: SyntaxError, cell: Cell) -> SyntaxError:
    line = "".join(cell.text.split("\n")[(error.lineno or 1) - 1 :][:1])[:300]
    if "Missing parentheses" not in error.msg and _PYTHON_2.search(line.partition("#")[0]):
        error.msg += ". That looks like Python 2; this course uses Python 3"
    return error.with_traceback(None)
