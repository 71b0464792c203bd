"""Choose the file that holds the answer, or say why none does."""

import ast
import difflib
import re
from collections.abc import Iterator

from grader.sandbox.child.loader.cells import Cell
from grader.sandbox.child.loader.module import Module
from grader.sandbox.child.loader.project import Project
from grader.sandbox.child.loader.slicing import defines, may_define
from grader.sandbox.child.loader.steps import IMPORTS, Step

_ASIDE = re.compile(
    r"(?<![a-z])(tests?|conftest|starter|template|skeleton|stub|old|backup|draft|scratch|examples?"
    r"|untitled|autograder)(?![a-z])"
)
_MAX_NAMES_COMPARED = 300


class MissingFunction(Exception):
    """No source defines the function. The message is for the student."""


def definitions(module: Module, name: str) -> list[Step]:
    return [
        step
        for step in module.main_steps
        if name in step.facts.binds and (defines(step, name) or may_define(step, name))
    ]


def broken_definitions(module: Module, name: str) -> list[Cell]:
    """The cells that mean to define the function and cannot be parsed, after the last that can."""
    found = definitions(module, name)
    later = module.cells[module.cells.index(found[-1].cell) :] if found else module.cells
    return [cell for cell in later if cell.error and name in cell.meant_to_bind()]


def is_stub(step: Step) -> bool:
    """Whether a definition is still as a starter file had it."""
    return isinstance(step.node, ast.FunctionDef) and all(
        isinstance(line, ast.Pass | ast.Raise)
        or (isinstance(line, ast.Expr | ast.Return) and _is_nothing(line.value))
        for line in step.node.body
    )


def choose(project: Project) -> tuple[Module, list[Module]]:
    """The module to grade, and the others that define the function."""
    name = project.target
    modules = [
        project.module(path) for path in project.paths if name in project.sources.get(path, name)
    ]
    found = [each for each in modules if definitions(each, name) or broken_definitions(each, name)]
    if not found:
        _explain_absence(project)
    best = max(found, key=lambda module: _rank(project, module, found)) if found[1:] else found[0]
    steps, broken = definitions(best, name), broken_definitions(best, name)
    if broken and (not steps or is_stub(steps[-1])):
        assert broken[-1].error
        raise broken[-1].error
    return best, [each for each in found if each is not best and not _only_imports(each, name)]


def _is_nothing(value: ast.expr | None) -> bool:
    return value is None or isinstance(value, ast.Constant)


def _only_imports(module: Module, name: str) -> bool:
    steps = definitions(module, name)
    return bool(steps) and all(isinstance(step.node, IMPORTS) for step in steps)


def _rank(project: Project, module: Module, rivals: list[Module]) -> tuple[object, ...]:
    name = project.target
    steps = definitions(module, name)
    is_written = bool(broken_definitions(module, name)) or not is_stub(steps[-1])
    builds_on_rival = not project.imported_by(module).isdisjoint(each.path for each in rivals)
    return (
        is_written,
        not _ASIDE.search(module.path.lower()),
        not _only_imports(module, name),
        bool(steps),
        bool(steps) and isinstance(steps[-1].node, ast.FunctionDef),
        builds_on_rival,
        -module.path.count("/"),
        name in module.path,
        [int(number[:9]) for number in re.findall(r"\d+", module.path)],
        module.path,
    )


def _explain_absence(project: Project) -> None:
    name = project.target
    modules = [project.module(path) for path in project.paths]
    for module in modules:
        if module.syntax_error and (len(modules) == 1 or name in module.cells[0].text):
            raise module.syntax_error
    hints = [hint for module in modules for hint in _hints(module, name)]
    hints += [f"{path} was left out. {reason}" for path, reason in project.left_out.items()]
    functions = {
        step.node.name: step
        for module in modules
        for step in module.main_steps
        if isinstance(step.node, ast.FunctionDef)
    }
    if near := _nearest(name, list(functions)[:_MAX_NAMES_COMPARED]):
        why = "Capital letters matter: rename" if near.lower() == name.lower() else "If so, rename"
        lead = f"Did you mean `{near}` at {functions[near].place}?"
        hints.append(f"{lead} {why} it to `{name}`.")
    elif functions and not hints:
        listed = ", ".join(f"`{other}`" for other in list(functions)[:6])
        hints.append(f"The code defines {listed}{', …' if len(functions) > 6 else '.'}")
    broken = [cell.place for module in modules for cell in module.broken]
    hints += [f"{place} was skipped for a syntax error." for place in broken[:1]]
    raise MissingFunction(" ".join([f"No function named `{name}` was found.", *hints[:2]]))


def _hints(module: Module, name: str) -> Iterator[str]:
    for step in module.main_steps:
        owner = step.node
        if isinstance(owner, ast.ClassDef | ast.FunctionDef) and name in step.cell.text:
            for node in ast.walk(owner):
                if isinstance(node, ast.FunctionDef) and node.name == name:
                    is_method = isinstance(owner, ast.ClassDef)
                    what = "a method of the class" if is_method else "nested inside the function"
                    yield (
                        f"`{name}` at {step.cell.place}, line {node.lineno} is {what} "
                        f"`{owner.name}`. Define it at the top level, with no indent"
                        f"{' and no `self`' if is_method else ''}."
                    )
        elif name in step.facts.binds:
            yield f"`{name}` at {step.place} is a variable. Define a function with `def`."


def _nearest(name: str, others: list[str]) -> str | None:
    def plain(text: str) -> str:
        return text.lower().replace("_", "")[:80]

    by_plain = {plain(other): other for other in others if not other.startswith("test")}
    close = difflib.get_close_matches(plain(name), by_plain, 1, 0.7)
    close += sorted((other for other in by_plain if plain(name) in other), key=len)
    return by_plain[close[0]] if close else None
