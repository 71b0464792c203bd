"""The `import` that a student's code gets: siblings from memory, stand-ins for absent libraries."""

import ast
import builtins
import sys
from collections.abc import Mapping, Sequence
from types import FrameType, ModuleType
from typing import Any

from grader.sandbox.child.loader.module import Stopwatch
from grader.sandbox.child.loader.project import Project
from grader.sandbox.child.loader.unavailable import Unavailable

_PYTHON_2 = {"xrange": "range", "raw_input": "input", "unicode": "str", "basestring": "str"}


class Importer:
    def __init__(self, sources: Mapping[str, str], target: str) -> None:
        self._sources, self._target = sources, target
        self._project: Project | None = None
        self._loaded: dict[str, ModuleType] = {}
        self._guarded: dict[str, set[int]] = {}
        self.absent: dict[str, None] = {}  # the libraries that were asked for in vain
        self.stopwatch = Stopwatch()

    @property
    def project(self) -> Project:
        """Made on demand: a clean file never needs it."""
        if self._project is None:
            self._project = Project(self._sources, self._target)
        return self._project

    def texts(self) -> Mapping[str, str]:
        """The code under each name that it was compiled with."""
        cells = self._project.cells.values() if self._project else ()
        return {**self._sources, **{cell.place: cell.text for cell in cells}}

    def new_module(self, name: str, path: str) -> ModuleType:
        module = self._loaded[path] = sys.modules[name] = ModuleType(name)
        vars(module).update(__file__=path, __loader__=self, __builtins__=_BUILTINS)
        return module

    def load(self, name: str, importer: str, wanted: Sequence[str], level: int) -> Any:
        is_alone = self._project is None  # a clean file has no siblings
        if not is_alone and self.project.find(name.partition(".")[0], importer, level):
            return self._sibling(name, importer, wanted, level)
        try:
            return __import__(name, None, None, wanted, 0)
        except ModuleNotFoundError as error:
            if self._is_guarded(sys._getframe(2)):
                raise
            self.absent[name if name.startswith("numpy.") else name.partition(".")[0]] = None
            if "*" in wanted:
                raise
            if not wanted and (package := sys.modules.get(name.partition(".")[0])):
                # `import numpy.testing` still gives numpy.
                setattr(package, name.split(".")[1], Unavailable(error, is_library=True))
                return package
            return Unavailable(error.with_traceback(None), is_library=True)

    def _sibling(self, name: str, importer: str, wanted: Sequence[str], level: int) -> ModuleType:
        names = name.split(".")
        chain: list[ModuleType] = []
        for end in range(1, len(names) + 1):
            path = self.project.find(".".join(names[:end]), importer, level)
            if path is None:
                raise ModuleNotFoundError(f"The submission has no file for {name}", name=name)
            chain.append(self._run(path))
            if end > 1:
                setattr(chain[-2], names[end - 1], chain[-1])
        for member in wanted:
            inner = self.project.find(f"{name}.{member}".lstrip("."), importer, level)
            if inner and not hasattr(chain[-1], member):
                setattr(chain[-1], member, self._run(inner))
        if "*" in wanted and hasattr(chain[-1], "__all__"):  # some were not needed, so not made
            vars(chain[-1])["__all__"] = [n for n in chain[-1].__all__ if hasattr(chain[-1], n)]
        return chain[-1] if wanted else chain[0]

    def _run(self, path: str) -> ModuleType:
        if path not in self._loaded:
            loaded = self.new_module(f"<{path}>", path)
            try:
                if not path.endswith("/"):
                    self.project.module(path).run(vars(loaded), self.stopwatch)
            except BaseException:
                del self._loaded[path]
                raise
        return self._loaded[path]

    def _is_guarded(self, frame: FrameType) -> bool:
        """Whether the import is inside a `try`, whose author is ready for it to fail."""
        place = frame.f_code.co_filename
        if place not in self._guarded:
            lines = self._guarded.setdefault(place, set())
            for node in self._guards(place):
                lines.update(range(node.lineno, (node.body[-1].end_lineno or 0) + 1))
        return frame.f_lineno in self._guarded[place]

    def _guards(self, place: str) -> list[ast.Try | ast.With]:
        if self._project is None:
            text = self._sources.get(place, "")
            body = ast.parse(text).body if "try" in text or "suppress" in text else []
        else:
            cell = self._project.cells.get(place)
            body = cell.body if cell and ("try" in cell.text or "suppress" in cell.text) else []
        return [
            node
            for node in ast.walk(ast.Module(body, []))
            if (isinstance(node, ast.Try) and any(map(_catches_import, node.handlers)))
            or (isinstance(node, ast.With) and "suppress" in ast.dump(node.items[0]))
        ]


def _catches_import(handler: ast.ExceptHandler) -> bool:
    caught = ast.dump(handler.type) if handler.type else "Exception"
    return any(word in caught for word in ("Exception", "ImportError", "ModuleNotFoundError"))


def _import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> Any:
    # C code imports through the running frame's builtins too, and passes a list.
    importer = globals.get("__loader__") if globals and not isinstance(fromlist, list) else None
    if not isinstance(importer, Importer):
        return __import__(name, globals, locals, fromlist or (), level)
    return importer.load(name, globals["__file__"], fromlist or (), level)


_BUILTINS = vars(builtins) | {
    "__import__": _import,
    # A terminal or a notebook has these.
    **{"exit": sys.exit, "quit": sys.exit, "display": print},
    **{
        old: Unavailable(
            NameError(f"`{old}` is Python 2. This course uses Python 3: write `{new}`")
        )
        for old, new in _PYTHON_2.items()
    },
}
