"""Tell the student, briefly, what was graded and what was not run."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from grader.sandbox.child.loader.cells import Cell
from grader.sandbox.child.loader.choice import broken_definitions, definitions
from grader.sandbox.child.loader.module import Module, RanLong
from grader.sandbox.child.loader.project import Project
from grader.sandbox.child.loader.slicing import defines
from grader.sandbox.child.loader.steps import DEFINITIONS, IMPORTS, Step

_MAX_LISTED = 8
_MAX_FAILURES = 3


def loading_notes(project: Project, main: Module, rivals: Sequence[Module]) -> Iterator[str]:
    name = project.target
    if rivals:
        others = _listed([rival.path for rival in rivals])
        yield f"`{name}` is also defined in {others}. The one in {main.path} was graded."
    yield from _definition_notes(main, name)
    for path, reason in project.left_out.items():
        yield f"{path} was left out. {reason}"
    failures = [failure for module in project.planned for failure in module.failures]
    for step, error in failures[:_MAX_FAILURES]:
        if isinstance(error, RanLong):
            yield f"The code at {step.place} ran long and was stopped. `{name}` may not need it."
        else:
            yield (
                f"The code at {step.place} stopped with {type(error).__name__}. "
                f"That costs marks only if `{name}` relies on it."
            )
    told = broken_definitions(main, name)[-1:]
    broken = [
        (cell, cell.error.lineno or 1)
        for module in project.planned
        for cell in module.broken
        if cell.error and cell not in told
    ]
    if broken:
        yield f"Skipped for a syntax error: {_places(broken)}."
    if skipped := [place for module in project.planned for place in _skipped(module)]:
        yield f"Skipped, since `{name}` does not need it: {_places(skipped)}."


def library_note(libraries: Iterable[str]) -> str:
    return f"Not available here, so not imported: {_listed(list(libraries))}."


def _definition_notes(main: Module, name: str) -> Iterator[str]:
    steps = [step for step in definitions(main, name) if defines(step, name)]
    if not steps:
        return
    last = steps[-1]
    if steps[1:] and last.parent is None and not isinstance(last.node, IMPORTS):
        yield f"`{name}` is defined {len(steps)} times. The last, at {last.place}, was graded."
    for cell in broken_definitions(main, name)[-1:]:
        assert cell.error
        yield (
            f"Your later `{name}` has a syntax error at {cell.place}, line {cell.error.lineno}: "
            f"{cell.error.msg}. The earlier one, at {last.place}, was graded."
        )
    for step in main.slice.flow.binders[name][-1:]:
        if step is not last and step not in main.slice.needed:
            yield f"The name `{name}` is reused at {step.place}. The function was graded."


def _skipped(module: Module) -> Iterator[tuple[Cell, int]]:
    """Code that would have done something. Unused definitions and constants go unmentioned."""
    needed = module.slice.needed
    lines: dict[Cell, set[int]] = {cell: set(cell.magics) for cell in module.cells}
    for step in module.steps:
        if step not in needed and (not step.parent or step.parent in needed) and _acts(step):
            lines[step.cell].update(range(step.node.lineno, (step.node.end_lineno or 0) + 1))
    for cell, own in lines.items():
        yield from ((cell, line) for line in sorted(own))


def _acts(top: Step) -> bool:
    return not isinstance(top.node, DEFINITIONS) and any(
        step.facts.calls or step.loops or isinstance(step.node, ast.Assert | ast.Raise)
        for step in top.walk()
    )


def _places(places: Sequence[tuple[Cell, int]]) -> str:
    """Such as "hw1.py, lines 3–9, 14", or "hw1.ipynb, code in cells 2, 5"."""
    by_file: dict[tuple[str, bool], dict[int, None]] = {}
    for cell, line in places:
        number = int(cell.number.split()[0]) if cell.number else line
        by_file.setdefault((cell.file, bool(cell.number)), {})[number] = None
    described = []
    for (file, in_cells), numbers in by_file.items():
        unit = ("code in cell" if in_cells else "line") + ("s" if len(numbers) > 1 else "")
        described.append(f"{file}, {unit} {_listed(_ranges(numbers))}")
    return "; ".join(described)


def _ranges(numbers: Iterable[int]) -> list[str]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return [f"{first}–{last}" if last > first else str(first) for first, last in runs]


def _listed(items: Sequence[str]) -> str:
    more = len(items) - _MAX_LISTED
    return ", ".join(items[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
