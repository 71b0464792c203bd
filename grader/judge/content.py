"""Import authors' modules. They are trusted, and run in this process.

A folder of exercises becomes a package, so that `from . import reference` and
`from ..shared import splits` work. The shipped `shared` folder is visible from every other.
"""

import ast
import importlib
import itertools
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import msgspec

from grader.judge.errors import ContentError, blaming
from grader.textfiles import decode

_Shape = TypeVar("_Shape")
_package_numbers = itertools.count()


class ContentRoot:
    def __init__(self, paths: Sequence[Path]) -> None:
        """The last path is this folder, and those before it are the ones that it builds on."""
        self.path = paths[-1]
        self._search = list(reversed(paths))
        self._package = ModuleType(f"_grader_content_{next(_package_numbers)}")
        self._package.__path__ = [str(path) for path in self._search]
        sys.modules[self._package.__name__] = self._package

    def load(self, file: Path) -> ModuleType:
        require(file)
        parts = file.relative_to(self.path).with_suffix("").parts
        with blaming(file, "importing it"):
            return importlib.import_module(".".join([self._package.__name__, *parts]))

    def find(self, relative: Path | str) -> Path | None:
        return next((path / relative for path in self._search if (path / relative).is_file()), None)

    def with_imports(self, file: Path) -> list[Path]:
        """The file, and all the content that it imports, directly or not."""
        found = [file]
        for current in found:
            found += [each for each in dict.fromkeys(self._imports(current)) if each not in found]
        return found

    def _imports(self, file: Path) -> Iterator[Path]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                start = [file.parent.name] if node.level == 1 else []
                module = [*start, *(node.module.split(".") if node.module else [])]
                for parts in [module, *([*module, alias.name] for alias in node.names)]:
                    if imported := self.find("/".join(parts) + ".py"):
                        yield imported


def require(file: Path) -> Path:
    if not file.is_file():
        raise ContentError(f"{file}: this file is missing")
    return file


def read_text(file: Path) -> str:
    with blaming(file, "reading it"):
        return decode(require(file).read_bytes()).replace("\r\n", "\n")


def read_toml(file: Path, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(tomllib.loads(read_text(file)), shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise ContentError(f"{file}: {error}") from error
