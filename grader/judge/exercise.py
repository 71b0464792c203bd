"""One exercise: a folder whose parts are read when first needed."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader.judge import expect
from grader.judge.checks import Check
from grader.judge.content import ContentRoot, read_text, read_toml
from grader.judge.errors import ContentError
from grader.judge.tables import Table, read_table
from grader.sandbox.limits import Limits

MANIFEST = "exercise.toml"
_DEFAULT_LIMITS = Limits()


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    function: Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*$")]
    summary: str = ""
    unit: str = "More exercises"
    order: int = 1000  # its place in the teaching order; a unit comes where its first exercise does
    builds_on: tuple[str, ...] = ()
    tolerance: Annotated[float, Meta(ge=0)] = 1e-4
    cpu_seconds: Annotated[float, Meta(gt=0, le=30)] = _DEFAULT_LIMITS.cpu_seconds
    memory_mb: Annotated[int, Meta(ge=16, le=8192)] = _DEFAULT_LIMITS.memory_mb
    libraries: tuple[str, ...] = ()


class Exercise:
    """Every attribute but `id` and `folder` raises ContentError if its file is broken."""

    def __init__(self, root: ContentRoot, folder: Path) -> None:
        self.id = folder.name
        self.folder = folder
        self._root = root
        self._tables: dict[str, Table] = {}

    @cached_property
    def manifest(self) -> Manifest:
        return read_toml(self.folder / MANIFEST, Manifest)

    @property
    def title(self) -> str:
        return self.manifest.title

    @property
    def function(self) -> str:
        return self.manifest.function

    @property
    def limits(self) -> Limits:
        return Limits(self.manifest.cpu_seconds, self.manifest.memory_mb)

    @cached_property
    def prompt(self) -> str:
        """Markdown with maths."""
        return read_text(self.folder / "prompt.md")

    @cached_property
    def starter(self) -> str:
        return read_text(self.folder / "starter.py")

    @cached_property
    def solutions(self) -> dict[str, str]:
        """The source of the reference and of each right sample, by path within the folder."""
        files = [self.folder / "reference.py", *sorted(self.folder.glob("samples/*.py"))]
        return {str(file.relative_to(self.folder)): read_text(file) for file in files}

    @cached_property
    def reference(self) -> Callable[..., Any]:
        return self.function_in("reference.py")

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.reference).parameters)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        """Public ones, main ones, then edge ones, each in the order written."""
        found = [each for each in vars(self.module("checks.py")).values() if type(each) is Check]
        if not any(each.public for each in found) or not any(each.main for each in found):
            raise ContentError(
                f"{self.folder / 'checks.py'}: an exercise needs a public check, "
                "and one that is neither public nor edge"
            )
        return tuple(sorted(found, key=lambda each: (not each.public, not each.main, each.line)))

    @property
    def max_score(self) -> float:
        return round(sum(each.points for each in self.checks), 6)

    @cached_property
    def compare(self) -> Callable[..., object]:
        """Called as `compare(got, expected, *arguments)`; raises Wrong to reject."""

        def close(got: Any, expected: Any, *_: Any) -> None:
            expect.close(got, expected, self.manifest.tolerance)

        return getattr(self.module("checks.py"), "compare", close)

    @cached_property
    def version(self) -> str:
        """A hash of all that decides marks. Rewording the prompt or a hint does not change it."""
        manifest = self.manifest
        settings = (self.function, manifest.tolerance, self.limits, manifest.libraries)
        files = [self.table_file(name) for each in self.checks for name in each.tables]
        files += [*self._root.with_imports(self.folder / "checks.py"), self.folder / "reference.py"]
        contents = [file.read_bytes().replace(b"\r\n", b"\n") for file in files]
        return hashlib.sha256(repr((settings, contents)).encode()).hexdigest()[:16]

    def module(self, file_name: str) -> ModuleType:
        return self._root.load(self.folder / file_name)

    def function_in(self, file_name: str) -> Callable[..., Any]:
        function: Callable[..., Any] | None = getattr(self.module(file_name), self.function, None)
        if not callable(function):
            raise ContentError(f"{self.folder / file_name}: it must define {self.function}")
        return function

    def table(self, name: str) -> Table:
        if name not in self._tables:
            self._tables[name] = read_table(self.table_file(name))
        return self._tables[name]

    def table_file(self, name: str) -> Path:
        for folder in (self.id, "shared"):
            if file := self._root.find(f"{folder}/tables/{name}.csv"):
                return file
        raise ContentError(f"{self.folder / 'checks.py'}: there is no tables/{name}.csv")
