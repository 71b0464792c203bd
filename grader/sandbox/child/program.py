"""A submission's sources as modules that import each other from memory."""

import ast
import sys
import traceback
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class MissingFunction(Exception):
    """No source defines the function. The message is for the student."""


class Program:
    function: Callable[..., Any]

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources
        self._files = {name.rpartition("/")[2].removesuffix(".py"): name for name in sources}

    def load(self, function_name: str) -> list[str]:
        """Set `function`, and return notes for the student."""
        sys.meta_path.insert(0, self)
        for file, text in self._sources.items():
            if function_name not in text:
                continue
            module = ModuleType("submission")
            sys.modules[module.__name__] = module
            exec(compile(ast.parse(text, file), file, "exec"), vars(module))
            if callable(function := vars(module).get(function_name)):
                self.function = function
                return []
        raise MissingFunction(f"No function named {function_name} was found.")

    def unload(self) -> None:
        sys.meta_path.remove(self)
        del sys.modules["submission"]

    def own_lines(self, error: BaseException) -> list[tuple[str, str]]:
        """The place and text of each of the student's lines on the way to an error."""
        steps = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            steps.append((error.filename or "", error.lineno or 1))
        # Each line once, at its last visit: a recursion repeats them.
        own = reversed(dict.fromkeys(step for step in reversed(steps) if step[0] in self._sources))
        return [(f"{file}, line {line}", self._line(file, line)) for file, line in own]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._files else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = self._files[module.__name__]
        exec(compile(self._sources[file], file, "exec"), vars(module))

    def _line(self, file: str, line: int) -> str:
        return "".join(self._sources[file].split("\n")[line - 1 : line]).strip()
