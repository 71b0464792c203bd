"""A submission's files as modules that import each other, and what each needs of the others."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from grader.sandbox.child.libraries import STANDARD
from grader.sandbox.child.loader.cells import LEFT_OUT_MARK, Cell, read_cells
from grader.sandbox.child.loader.effects import SIBLINGS, Effects
from grader.sandbox.child.loader.facts import Facts, bound_name
from grader.sandbox.child.loader.flow import Flow
from grader.sandbox.child.loader.module import Module
from grader.sandbox.child.loader.slicing import Slice

# The ending, and before it what an LMS or a browser adds to a name that it has seen already.
_ENDING = re.compile(r"(-\d|-[-0-9a-f]{36}| ?\(\d+\))?\.(py|ipynb)(\.\w+)?$", re.IGNORECASE)
# A student's numpy.py or random.py is an exercise on the library, not a replacement for it.
_NEVER_SIBLINGS = frozenset({*STANDARD, "numpy", "os", "sys"})

Import = ast.Import | ast.ImportFrom


class Project:
    def __init__(self, sources: Mapping[str, str], target: str) -> None:
        self.sources, self.target = sources, target
        self.left_out = {
            path: text.removeprefix(LEFT_OUT_MARK).strip()
            for path, text in sources.items()
            if text.startswith(LEFT_OUT_MARK) and "\n" not in text.strip()
        }
        self.paths = [path for path in sources if path not in self.left_out]
        self.cells: dict[str, Cell] = {}  # by place
        self.planned: list[Module] = []
        self._modules: dict[str, Module] = {}
        self._stems: dict[str, list[str]] = {}
        self._changing: set[str] | None = None
        for path in list(self.paths):
            if "%%writefile" in sources[path] or "%%file" in sources[path]:
                self.module(path)
        for path in self.paths:
            self._stems[path] = _ENDING.sub("", path).split("/")

    def module(self, path: str) -> Module:
        if path not in self._modules:
            cells = read_cells(path, self.sources[path])
            self.cells.update((cell.place, cell) for cell in cells)
            self._modules[path] = Module(path, [cell for cell in cells if not cell.writes])
            written: dict[str, list[Cell]] = defaultdict(list)
            for cell in cells:
                if cell.writes and cell.writes not in self.sources:
                    is_added = " -a " in cell.text.lstrip().partition("\n")[0]
                    written[cell.writes] = [*written[cell.writes] * is_added, cell]
            for name, own in written.items():
                self.paths += [name] * (name not in self._modules)
                self._modules[name] = Module(name, own)
        return self._modules[path]

    def find(self, dotted: str, importer: str, level: int = 0) -> str | None:
        """The file that an import means, or the folder with a slash after it. The nearest wins."""
        names = dotted.split(".") if dotted else []
        folder = importer.split("/")[:-1]
        if level:
            names = folder[: max(len(folder) - level + 1, 0)] + names
        elif not names or names[0] in _NEVER_SIBLINGS:
            return None
        found = {}
        for path, stems in self._stems.items():
            for end in range(len(names), len(stems) + 1):
                if stems[end - len(names) : end] != names or (level and end > len(names)):
                    continue
                is_file = stems[end:] in ([], ["__init__"])
                if path != importer or stems[end:]:
                    rank = (
                        stems[: end - len(names)] == folder,
                        is_file,
                        path.endswith(".py"),
                        -end,
                    )
                    found[*rank, -len(path)] = path if is_file else "/".join(stems[:end]) + "/"
        return found[max(found)] if found else None

    def plan(self, main: Module) -> None:
        """Slice the main module, and each module that it reaches, until none is asked for more."""
        main.is_main = True
        self._slice(main).want([self.target], called=True)
        sizes: dict[Module, int] = {}
        while grown := [each for each in self.planned if sizes.get(each) != each.slice.size]:
            for module in grown:
                sizes[module] = module.slice.size
                for path, names in list(self._requests(module)):
                    self._slice(self.module(path)).want(names)

    def imported_by(self, module: Module) -> set[str]:
        return {
            path
            for step in module.main_steps
            for statement in step.facts.imports
            for alias in statement.names
            for path in self._imported(module, statement, alias)
        }

    def _slice(self, module: Module) -> Slice:
        if module not in self.planned:
            self.planned.append(module)
            effects = Effects(self.target, self._is_changing)
            flow = Flow(module.steps, effects, partial(self._is_sibling, module))
            module.slice = Slice(flow)
            module.slice.want([SIBLINGS])
        return module.slice

    def _is_sibling(self, module: Module, statement: Import, alias: ast.alias) -> bool:
        return any(self._imported(module, statement, alias))

    def _imported(self, module: Module, statement: Import, alias: ast.alias) -> Iterator[str]:
        """The files that an import runs."""
        names, level = alias.name.split("."), 0
        if isinstance(statement, ast.ImportFrom):
            names, level = (
                [*filter(None, (statement.module or "").split(".")), *names],
                statement.level,
            )
        for end in range(0 if level else 1, len(names) + 1):
            path = self.find(".".join(names[:end]), module.path, level)
            if path and not path.endswith("/"):
                yield path

    def _requests(self, module: Module) -> Iterator[tuple[str, set[str]]]:
        """Each file that a module imports, and the names that its needed code takes from it."""
        if len(self.paths) == 1:
            return
        part = module.slice
        used: list[Facts] = [step.facts for step in part.needed]
        used += [summary.facts for summary in part.summaries]
        reads = set[str]().union(*(facts.reads for facts in used), part.wanted)
        bare = set[str]().union(*(facts.bare for facts in used))
        attributes = defaultdict(set)
        for facts in used:
            for root, attribute in facts.attributes:
                attributes[root].add(attribute)
        for facts in {*used, *(step.facts for step in module.steps)}:
            for statement, alias in (
                (each, alias) for each in facts.imports for alias in each.names
            ):
                name = bound_name(alias)
                for path in self._imported(module, statement, alias):
                    names = set(attributes[name])
                    if name == "*":
                        names = reads
                    elif name in reads:
                        names.add(alias.name)
                    stem = self._stems[path][-1]
                    if name in bare and stem == alias.name.rpartition(".")[2]:
                        names |= self._slice(self.module(path)).flow.binders.keys()
                    yield path, names

    def _is_changing(self, function: str) -> bool:
        """Whether a function of this name, in any file, changes something outside itself."""
        if self._changing is None:
            effects = Effects(self.target, lambda _: True)
            for path in self.paths:
                for step in self.module(path).main_steps:
                    for name, node in step.facts.functions:
                        effects.functions[name].append(node)
            effects.explore(list(effects.functions))
            callers = defaultdict(list)
            for name, mentioned in effects.explored.items():
                for other in mentioned:
                    callers[other].append(name)
            stack = [
                name
                for name in effects.explored
                for summary in effects.summaries(name)
                if summary.sets
                or any(each.sure and each.name != "self" for each in summary.changes)
            ]
            self._changing = set()
            while stack:
                if (name := stack.pop()) not in self._changing and name != self.target:
                    self._changing.add(name)
                    stack += callers[name]
        return not self._changing.isdisjoint((function, f".{function}"))
