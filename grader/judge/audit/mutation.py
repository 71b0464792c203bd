"""Small wrong changes to an author's reference: an operator, a comparison or a constant."""

import ast
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult,),
    ast.Pow: (ast.Mult,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.USub: (ast.UAdd,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}


def mutate(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant's description and source."""
    module = ast.parse(source)
    for node in list(ast.walk(module)):
        for field, changed in _changes(node):
            before, original = ast.unparse(node), getattr(node, field)
            setattr(node, field, changed)
            line = getattr(node, "lineno", 0)
            yield f"line {line}: `{before}` to `{ast.unparse(node)}`", ast.unparse(module)
            setattr(node, field, original)


def _changes(node: ast.AST) -> list[tuple[str, Any]]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp() | ast.UnaryOp():
            return [("op", other()) for other in _OPERATORS.get(type(node.op), ())]
        case ast.Compare(ops=ops):
            return [
                ("ops", [*ops[:at], other(), *ops[at + 1 :]])
                for at, op in enumerate(ops)
                for other in _OPERATORS.get(type(op), ())
            ]
        case ast.Constant(value=bool(value)):
            return [("value", not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [("value", value + 1), *([("value", value - 1)] if value >= 1 else [])]
    return []
