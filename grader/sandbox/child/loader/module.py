"""One of a submission's files: its steps, and running those that are needed."""

import ast
import builtins
import sys
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from grader.sandbox.child.loader.cells import Cell, compile_code
from grader.sandbox.child.loader.slicing import Slice, defines
from grader.sandbox.child.loader.steps import IMPORTS, Step, list_steps
from grader.sandbox.child.loader.unavailable import Unavailable

# Steps that are only perhaps needed share this much time. After it each still gets a few lines.
_DOUBTFUL_CPU_SECONDS = 0.1
_DOUBTFUL_LINES = 500
# A step that lacks a file, a library, a keyboard or a command line spoils no earlier value.
_SANDBOX_DOING = (OSError, ImportError, EOFError, SystemExit)


class RanLong(BaseException):
    """Stops a step that is only perhaps needed."""


class Stopwatch:
    def __init__(self) -> None:
        self._left_seconds = _DOUBTFUL_CPU_SECONDS

    def run(self, code: CodeType, namespace: dict[str, Any]) -> None:
        deadline, lines = time.process_time() + self._left_seconds, 0

        def trace(frame: FrameType, event: str, _: object) -> Callable[..., Any]:
            nonlocal lines
            lines += 1
            if lines >= _DOUBTFUL_LINES and lines % 20 == 0 and time.process_time() > deadline:
                raise RanLong
            return trace

        sleep, outer = time.sleep, sys.gettrace()
        vars(time)["sleep"] = lambda seconds: None
        sys.settrace(trace)
        try:
            exec(code, namespace)
        finally:
            sys.settrace(outer)
            vars(time)["sleep"] = sleep
            self._left_seconds = deadline - time.process_time()


class Module:
    slice: Slice

    def __init__(self, path: str, cells: Sequence[Cell]) -> None:
        self.path, self.cells = path, cells
        self.is_main = False
        self.broken = [cell for cell in cells if cell.error]
        self.failures: list[tuple[Step, BaseException]] = []

    @cached_property
    def main_steps(self) -> list[Step]:
        return list_steps(self.cells, is_main=True)

    @cached_property
    def steps(self) -> list[Step]:
        return self.main_steps if self.is_main else list_steps(self.cells, is_main=False)

    @property
    def syntax_error(self) -> SyntaxError | None:
        """A script's. In a notebook, an error spoils only its cell."""
        return self.cells[0].error if len(self.cells) == 1 else None

    def run(self, namespace: dict[str, Any], stopwatch: Stopwatch) -> None:
        if self.syntax_error:
            raise self.syntax_error
        needed = self.slice.needed
        sure_tops = {step.top for step, sure in needed.items() if sure}
        functions: dict[str, Any] = {}
        for cell in self.broken:
            assert cell.error
            for name in cell.meant_to_bind() - vars(builtins).keys():
                namespace[name] = Unavailable(cell.error)
        for step in self.steps:
            if step.parent or not (step in needed or isinstance(step.node, IMPORTS)):
                continue
            try:
                code = compile_code([step.pruned(needed)], step.cell.place)
                if step in sure_tops or isinstance(step.node, IMPORTS):
                    exec(code, namespace)
                else:
                    stopwatch.run(code, namespace)
            except BaseException as error:
                if isinstance(error, MemoryError) and step in sure_tops:
                    raise
                self._contain(step, error, namespace)
            self._remember_functions(step, namespace, functions)
        for name, function in functions.items():
            if not _is_function(namespace.get(name)):
                namespace[name] = function

    def _remember_functions(
        self, top: Step, namespace: dict[str, Any], functions: dict[str, Any]
    ) -> None:
        """So that a variable of the same name further down does not take a function away."""
        for step in filter(self.slice.needed.__contains__, top.walk()):
            for name in step.facts.binds & self.slice.functions:
                if _is_function(namespace.get(name)):
                    functions[name] = namespace[name]
                elif isinstance(step.node, IMPORTS):
                    continue  # a library that is not here takes nothing away
                elif name in step.facts.values or defines(step, name):
                    functions.pop(name, None)  # a later definition failed, and that counts

    def _contain(self, top: Step, error: BaseException, namespace: dict[str, Any]) -> None:
        """Make a failure count only if the function uses what the step was for."""
        stand_in = Unavailable(error, isinstance(top.node, IMPORTS))
        if isinstance(error, RanLong):
            stand_in = Unavailable(
                TimeoutError(f"The code at {top.place} ran long and was stopped")
            )
        if isinstance(top.node, ast.ImportFrom) and "*" in top.facts.binds:
            for name in self._unbound_names() - namespace.keys():
                namespace[name] = stand_in
            return
        for step in top.walk():
            if step in self.slice.needed or step is top:
                names = step.facts.binds | self.slice.serves.get(step, set())
                names |= self.slice.prepares.get(step, set()) - namespace.keys()
                if isinstance(error, _SANDBOX_DOING):
                    names -= namespace.keys()
                namespace.update(dict.fromkeys(names, stand_in))
        if top in self.slice.needed and not isinstance(top.node, IMPORTS):
            self.failures.append((top, error))

    def _unbound_names(self) -> set[str]:
        """The names that only a star import could have given."""
        reads = [step.facts.reads for step in self.slice.needed]
        names = set[str]().union(*reads, *(summary.free for summary in self.slice.summaries))
        return names - vars(builtins).keys() - self.slice.flow.binders.keys()


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, Unavailable)
