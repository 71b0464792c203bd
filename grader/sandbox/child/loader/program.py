"""Load the function to be graded, running only the top-level code that it needs.

A lone file of nothing but imports and definitions is simply run. Any other goes through these:

    cells     parse each script or cell, without IPython's magics
    choice    pick the file that holds the answer
    steps     cut its top-level code into steps; `facts` and `effects` say what each one does
    slicing   find the steps that the function depends on, by the index in `flow`
    project   do the same for the files that it imports
    module    run those steps; what a failed one was to make becomes `unavailable`
    notes     say what was skipped
"""

import gc
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from grader.sandbox.child.loader.cells import CELL_MARK, compile_code
from grader.sandbox.child.loader.choice import MissingFunction, choose
from grader.sandbox.child.loader.importing import Importer
from grader.sandbox.child.loader.notes import library_note, loading_notes
from grader.sandbox.child.loader.unavailable import Unavailable, fail

__all__ = ["MissingFunction", "Program"]

_DOCSTRING = re.compile(r'\s*"""[^"\\]*"""(?=\n)')
_OTHER_STATEMENT = re.compile(r"\n(?![ \t\n#]|def |\)[ :]|(?:import|from) [^;\n]*(?:\n|\Z)|\Z)")


class Program:
    function: Callable[..., Any]

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources
        self._outer_main = sys.modules["__main__"]

    def load(self, function_name: str) -> list[str]:
        """Set `function`, and return notes for the student."""
        self._importer = Importer(self._sources, function_name)
        notes = [] if self._load_whole(function_name) else self._load_needed(function_name)
        return notes + ([library_note(self._importer.absent)] if self._importer.absent else [])

    def unload(self) -> None:
        sys.modules["__main__"] = self._outer_main

    def own_lines(self, error: BaseException) -> list[tuple[str, str]]:
        """The place and text of each of the student's lines on the way to an error."""
        texts = self._importer.texts()
        steps = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            steps.append((error.filename or "", error.lineno or 1))
        # Each line once, at its last visit: a recursion repeats them.
        own = reversed(dict.fromkeys(step for step in reversed(steps) if step[0] in texts))
        return [(f"{place}, line {line}", _line(texts[place], line)) for place, line in own]

    def _load_whole(self, name: str) -> bool:
        if len(self._sources) != 1:
            return False
        ((path, text),) = self._sources.items()
        docstring = _DOCSTRING.match(text)
        code = text[docstring.end() :] if docstring else f"\n{text}"
        definitions = code.count(f"\ndef {name}(") + code.count(f"\ndef {name} ")
        if definitions != 1 or CELL_MARK in code or _OTHER_STATEMENT.search(code):
            return False
        namespace = vars(self._importer.new_module("__main__", path))
        try:
            exec(compile_code(text, path), namespace)
        except Exception:  # the longer way finds out whether it matters
            return False
        self.function = function = namespace.get(name)  # type: ignore[assignment]
        return type(function) is FunctionType and function.__globals__ is namespace

    def _load_needed(self, name: str) -> list[str]:
        was_collecting = gc.isenabled()
        gc.disable()  # syntax trees are large, and there is nothing to collect in them
        try:
            project = self._importer.project
            main, rivals = choose(project)
            project.plan(main)
        finally:
            if was_collecting:
                gc.freeze()
                gc.enable()
        namespace = vars(self._importer.new_module("__main__", main.path))
        main.run(namespace, self._importer.stopwatch)
        function = namespace.get(name)
        if isinstance(function, Unavailable):
            fail(function)
        if not callable(function):
            why = "is not a function" if name in namespace else "is in code that does not run"
            raise MissingFunction(
                f"`{name}` in {main.path} {why}. Define it with `def`, unindented."
            )
        self.function = function
        return list(loading_notes(project, main, rivals))


def _line(text: str, line: int) -> str:
    return "".join(text.split("\n", line)[line - 1 : line]).strip()
