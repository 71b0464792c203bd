"""A module's top-level code as a list of steps, each of which can be run or left out.

A step is a simple statement, or the head of an `if`, a loop or a `with`. A `try` stays whole, since
any line in it may be the one that raises.
"""

import ast
import copy
import sys
from collections.abc import Container, Iterator, Sequence

from grader.sandbox.child.loader.cells import Cell
from grader.sandbox.child.loader.facts import Facts

END = sys.maxsize
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Step:
    def __init__(self, node: ast.stmt, cell: Cell, position: int, parent: "Step | None") -> None:
        self.node, self.cell, self.position, self.parent = node, cell, position, parent
        self.blocks: list[list[Step]] = []  # its body, and its `else`
        self.last = position  # of the steps inside it
        self.certain_until = END  # any step up to this position runs only after this one has
        self.jumps: list[Step] = []  # a loop's `break` and `continue`
        self.top: Step = parent.top if parent else self
        self.loops: tuple[Step, ...] = parent.loops if parent else ()  # outermost first
        if isinstance(node, ast.For | ast.While):
            self.loops += (self,)
        self.is_head = _is_head(node)
        self.facts = Facts(_head(node) if self.is_head else node)

    @property
    def place(self) -> str:
        return f"{self.cell.place}, line {self.node.lineno}"

    def walk(self) -> Iterator["Step"]:
        yield self
        for block in self.blocks:
            for step in block:
                yield from step.walk()

    def pruned(self, kept: Container["Step"]) -> ast.stmt:
        if not self.is_head:
            return self.node
        node = copy.copy(self.node)
        for field, block in zip(("body", "orelse"), self.blocks, strict=True):
            body = [step.pruned(kept) for step in block if step in kept]
            setattr(node, field, body or [ast.copy_location(ast.Pass(), node)])
        return node

    def always_binds(self, name: str) -> bool:
        match self.node:
            case ast.Assign(targets):
                return any(getattr(target, "id", "") == name for target in targets) or all(
                    isinstance(target, ast.Tuple) for target in targets
                )
            case ast.If() | ast.While() | ast.Expr():
                return False
        return self.is_head or isinstance(self.node, (*DEFINITIONS, *IMPORTS, ast.AnnAssign))


def list_steps(cells: Sequence[Cell], is_main: bool) -> list[Step]:
    steps: list[Step] = []

    def add(body: Sequence[ast.stmt], cell: Cell, parent: Step | None) -> list[Step]:
        block = []
        for node in _statements(body, is_main):
            step = Step(node, cell, len(steps), parent)
            steps.append(step)
            block.append(step)
            if step.facts.jumps:
                for loop in step.loops:
                    loop.jumps.append(step)
            if step.is_head:
                step.blocks = [add(getattr(node, part, ()), cell, step) for part in _BLOCKS]
                step.last = len(steps) - 1
        for step in block:
            if isinstance(step.node, ast.For):  # it may go round no times
                step.certain_until = step.last
            elif parent:
                step.certain_until = len(steps) - 1
        return block

    for cell in cells:
        add(cell.body, cell, None)
    return steps


_BLOCKS = ("body", "orelse")


def _statements(body: Sequence[ast.stmt], is_main: bool) -> Iterator[ast.stmt]:
    """With the main guard decided, and each imported name by itself, to fail by itself."""
    for node in body:
        if isinstance(node, ast.If) and _is_main_guard(node.test):
            yield from _statements(node.body if is_main else node.orelse, is_main)
        elif isinstance(node, IMPORTS) and node.names[1:]:
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(
            ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]
        ) | ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def _is_head(node: ast.stmt) -> bool:
    if isinstance(node, ast.With):
        return not any("suppress" in ast.dump(item) for item in node.items)
    return isinstance(node, ast.If | ast.For | ast.While)


def _head(node: ast.stmt) -> ast.stmt:
    head = copy.copy(node)
    vars(head).update(body=[], orelse=[])
    return head
