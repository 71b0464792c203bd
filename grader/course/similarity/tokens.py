"""Reduce source to what renaming, comments, layout and order cannot change.

This file is sent to a confined child, and is never imported by the service.
"""

import ast
import builtins
from collections.abc import Iterator

from grader.sandbox.child.loader.cells import read_cells

RUN_LENGTH = 6  # tokens in each hashed run

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)
_IGNORED_FIELDS = {"ctx", "annotation", "returns"}


def statements_of(sources: dict[str, str], function: str) -> list[tuple[str, int, int, list[int]]]:
    """For each statement that the function may reach: its file, first and last line, and hashes."""
    top_level = list(_top_level(sources))
    used = _reached([node for _, _, node in top_level], function)
    imported = {
        alias.asname or alias.name.partition(".")[0]: alias.name * isinstance(node, ast.ImportFrom)
        for _, _, top in top_level
        for node in (ast.walk(top) if top in used else [top])
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    own = {name for top in used for node in ast.walk(top) if (name := _name_bound_by(node))}
    borrowed = {name: name for name in vars(builtins)} | imported
    defined = {top.name for top in used if isinstance(top, _DEFINITIONS)}
    borrowed |= {alias: "name" for alias, real in imported.items() if real in defined}
    reader = _Reader(own, defined, {name: borrowed[name] for name in borrowed.keys() - own})
    return [
        (file, offset + node.lineno, offset + _last_line(node), _hashes(tokens))
        for file, offset, top in top_level
        if top in used
        for node in ast.walk(top)
        if isinstance(node, ast.stmt) and _matters(node) and len(tokens := reader.read(node)) > 2
    ]


def _top_level(sources: dict[str, str]) -> Iterator[tuple[str, int, ast.stmt]]:
    """With each statement, its file and the number of lines before its cell."""
    for file, source in sources.items():
        text, position, offset = source.replace("\r\n", "\n").replace("\r", "\n"), 0, 0
        for cell in read_cells(file, text):
            start = text.index(cell.text, position)
            offset += text.count("\n", position, start)
            yield from ((file, offset, node) for node in cell.body)
            position, offset = start + len(cell.text), offset + cell.text.count("\n")


def _reached(top_level: list[ast.stmt], function: str) -> set[ast.stmt]:
    """Neither padding nor the answers to other exercises count. The last definition wins."""
    by_name: dict[str, list[ast.stmt]] = {}
    for top in top_level:
        if isinstance(top, _DEFINITIONS):
            by_name[top.name] = [top]
        else:
            for name in set(filter(None, map(_name_bound_by, ast.walk(top)))):
                by_name.setdefault(name, []).append(top)
    used: set[ast.stmt] = set()
    wanted = [function]
    for name in wanted:
        for top in set(by_name.pop(name, ())) - used:
            used.add(top)
            nodes = list(ast.walk(top))
            local = set(map(_name_bound_by, nodes)) if isinstance(top, ast.FunctionDef) else set()
            wanted += {each.id for each in nodes if isinstance(each, ast.Name)} - local
            wanted += [each.attr for each in nodes if isinstance(each, ast.Attribute)]
            wanted += [each.name for each in nodes if isinstance(each, ast.alias)]
    return used


def _name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else None
    if isinstance(node, ast.Attribute):
        return f".{node.attr}" if isinstance(node.ctx, ast.Store) else None
    if isinstance(node, ast.arg):
        return node.arg
    return node.name if isinstance(node, _DEFINITIONS) else None


def _matters(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return False
    return not isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assert, ast.Raise))


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    """Without the statements nested in it."""
    for field, value in ast.iter_fields(node):
        if field not in _IGNORED_FIELDS:
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST) and not isinstance(part, _BLOCKS):
                    yield part


def _last_line(node: ast.stmt) -> int:
    if not hasattr(node, "body"):
        return node.end_lineno or node.lineno
    return max([node.lineno, *(getattr(part, "end_lineno", 0) for part in _parts(node))])


class _Reader:
    def __init__(self, own: set[str], defined: set[str], borrowed: dict[str, str]) -> None:
        """`borrowed` gives each built-in or imported name's real one, or "" for a module."""
        self._own, self._defined, self._borrowed = own, defined, borrowed

    def read(self, node: ast.AST) -> list[str]:
        match node:
            case ast.Name(name):
                return [self._borrowed.get(name) or "name"]
            case ast.Attribute(ast.Name(module), attr) if self._borrowed.get(module) == "":
                return ["name" if attr in self._defined else attr]
            case ast.Attribute(value, attr):
                renamable = attr in self._own or f".{attr}" in self._own
                is_self = isinstance(value, ast.Name) and value.id == "self"
                return [".own" if renamable and is_self else f".{attr}", *self.read(value)]
            case ast.Constant(value):
                return [repr(value).removesuffix(".0")]
            case ast.keyword(arg, value):
                return [f"{'' if arg in self._own else arg}=", *self.read(value)]
            case ast.AugAssign(target, op, value):
                return self.read(ast.Assign([target], ast.BinOp(target, op, value)))
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self.read(ast.Assign([target], value))
            case ast.Compare(left, [ast.Gt() | ast.GtE() as op], [right]):
                mirrored = ast.Lt() if isinstance(op, ast.Gt) else ast.LtE()
                return self.read(ast.Compare(right, [mirrored], [left]))
            case ast.BinOp(left, op, right):
                sides = [self.read(left), self.read(right)]
                first, second = sorted(sides) if isinstance(op, ast.Add | ast.Mult) else sides
                return [type(op).__name__, *first, *second]
        return [type(node).__name__, *(token for part in _parts(node) for token in self.read(part))]


def _hashes(tokens: list[str]) -> list[int]:
    """The child's hash seed is fixed, so these are the same in every run of one Python."""
    starts = range(max(len(tokens) - RUN_LENGTH, 0) + 1)
    return sorted({hash(tuple(tokens[at : at + RUN_LENGTH])) % 2**40 for at in starts})
