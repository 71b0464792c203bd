"""An index of a module's steps: which bind each name, and which change each value."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.sandbox.child.loader.effects import RANDOM, SEED, SIBLINGS, Change, Effects, methods
from grader.sandbox.child.loader.facts import bound_name
from grader.sandbox.child.loader.steps import DEFINITIONS, IMPORTS, Step
from grader.sandbox.child.loader.ties import Tie, Value


class Edit(NamedTuple):
    """A step that changes a value in place."""

    step: Step
    deep: bool
    sure: bool


class Flow:
    def __init__(
        self,
        steps: list[Step],
        effects: Effects,
        is_sibling: Callable[[ast.Import | ast.ImportFrom, ast.alias], bool],
    ) -> None:
        self.steps, self.effects = steps, effects
        self.binders: dict[str, list[Step]] = defaultdict(list)
        self.bound: dict[tuple[str, Step | None], Value] = {}  # None: before any binding
        self.edits: dict[Value, list[Edit]] = defaultdict(list)
        self.holds: dict[Value, list[Value]] = defaultdict(list)
        self.held_by: dict[Value, list[Value]] = defaultdict(list)
        self.may_be: dict[Value, list[Value]] = defaultdict(list)
        # Functions that rebind or change a global name, and whether they surely do.
        self.writers: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        self.names_of: dict[Value, set[str]] = defaultdict(set)
        self.steps_using: dict[str, list[Step]] = defaultdict(list)
        self.functions_using: dict[str, list[str]] = defaultdict(list)
        self._current: dict[str, Value] = {}
        self._iterators: set[Value] = set()
        self._last_read: dict[Value, int] = {}
        # For a value bound in a loop: what the name stood for before, and where its block ends.
        self._before_loop: dict[Value, tuple[Value, int]] = {}

        for step in steps:
            self._declare(step, is_sibling)
        for step in steps:
            for name in step.facts.reads | methods(step.facts):
                self.steps_using[name].append(step)
        effects.explore(self.steps_using)
        self._index_functions()
        self._index_values()

    def value(self, name: str) -> Value:
        """The value that a name has so far, and in the end its last."""
        if name not in self._current:
            self._current[name] = self.bound[name, None] = Value(name not in _BUILT_IN)
        return self._current[name]

    def _declare(
        self, step: Step, is_sibling: Callable[[ast.Import | ast.ImportFrom, ast.alias], bool]
    ) -> None:
        effects = self.effects
        for name, node in step.facts.functions:
            effects.functions[name].append(node)
        for statement in step.facts.imports:
            package = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                name = bound_name(alias)
                if is_sibling(statement, alias):
                    effects.siblings.add(name)
                else:
                    effects.libraries[name] = package + (alias.name if alias.asname else name)
        if isinstance(step.node, ast.ClassDef):
            effects.classes.add(step.node.name)
        elif not step.facts.imports and not isinstance(step.node, DEFINITIONS):
            effects.variables |= step.facts.binds
            if isinstance(step.node, ast.Assign) and step.parent is None:
                for name in step.facts.binds - step.facts.reads:
                    effects.libraries.pop(name, None)

    def _index_functions(self) -> None:
        for function, mentioned in self.effects.explored.items():
            for name in mentioned:
                self.functions_using[name].append(function)
            for summary in self.effects.summaries(function):
                for name in summary.sets:
                    self.writers[name].append((function, True))
                for name, _, sure in summary.changes:
                    if name not in summary.parameters:
                        self.writers[name].append((function, sure))

    def _index_values(self) -> None:
        edits: list[tuple[Value, Edit]] = []
        ties: list[tuple[Value, Value, Tie]] = []
        for step in self.steps:
            ties += self._read(step)
            changes = list(self._changes(step))
            step_ties = list(self.effects.ties(step.facts))
            others = [self.value(other) for _, other, _ in step_ties]
            before = [self.value(change.name) for change in changes]
            for name in step.facts.binds:
                self._bind(name, step)
            for (name, other, tie), earlier in zip(step_ties, others, strict=True):
                for value in {earlier, self.value(other)}:
                    ties += self._tie(self.value(name), value, tie, other)
            for (name, deep, sure), earlier in zip(changes, before, strict=True):
                for value in {earlier, self.value(name)}:
                    edits.append((value, Edit(step, deep or value.is_part, sure)))
        for value, edit in edits:
            self.edits[value.root()].append(edit)
        for value, related, tie in ties:
            forward, back = (self.holds, self.held_by) if tie is Tie.HOLDS else (self.may_be,) * 2
            forward[value.root()].append(related.root())
            back[related.root()].append(value.root())
        for (name, _), value in self.bound.items():
            if name in self.writers:
                self.names_of[value.root()].add(name)

    def _read(self, step: Step) -> Iterator[tuple[Value, Value, Tie]]:
        for name in step.facts.reads:
            if value := self._current.get(name):
                self._last_read[value] = step.position
                while value in self._before_loop and self._before_loop[value][1] < step.position:
                    earlier = self._before_loop.pop(value)[0]
                    yield value, earlier, Tie.MAYBE  # the loop may not have gone round
                    value = earlier

    def _changes(self, step: Step) -> Iterator[Change]:
        for name in step.facts.reads:
            if self._current.get(name) in self._iterators:  # to read one is to use it up
                yield Change(name, False, False)
        for change in self.effects.changes(step.facts):
            yield change
            if change.name in self.effects.siblings:
                yield Change(SIBLINGS, False, change.sure)
            if change.name in (SEED, RANDOM):
                step.facts.reads.add(RANDOM)

    def _bind(self, name: str, step: Step) -> None:
        earlier = self._current.get(name)
        value = self._current[name] = self.bound[name, step] = Value(_is_shared(step.node))
        if isinstance(step.node, IMPORTS):
            value.shared = name in self.effects.siblings
        if isinstance(step.node, ast.Assign) and self.effects.makes_iterator(step.node.value):
            self._iterators.add(value)
        self.binders[name].append(step)
        # After an update or a branch, the name may still stand for what it did before.
        is_branch = not step.loops and (step.parent or not step.always_binds(name))
        if not (earlier and earlier.shared):
            return
        # What the loop has done with the name so far, its next round does with the new value.
        is_carried = step.loops and self._last_read.get(earlier, -1) >= step.loops[0].position
        if is_branch or is_carried or isinstance(step.node, ast.AugAssign):
            value.join(earlier)
            value.shared = True
        elif step.loops:
            self._before_loop[value] = earlier, (step.parent or step).last

    def _tie(
        self, value: Value, other: Value, tie: Tie, name: str
    ) -> list[tuple[Value, Value, Tie]]:
        is_class_part = tie is not Tie.HOLDS and name in self.effects.classes
        if not (other.shared or is_class_part):
            return []
        if tie in (Tie.HOLDS, Tie.MAYBE):
            return [(value, other, tie)]
        value.join(other)
        value.is_part |= other.is_part or tie is Tie.PART
        return []


_BUILT_IN = frozenset(dir(builtins))


def _is_shared(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=value) | ast.AnnAssign(value=value):
            return not _is_constant(value)
    return not isinstance(node, DEFINITIONS)


def _is_constant(node: ast.expr | None) -> bool:
    match node:
        case ast.UnaryOp(operand=ast.Constant()) | ast.BinOp(ast.Constant(), _, ast.Constant()):
            return True
        case ast.Tuple(items):
            return all(map(_is_constant, items))
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.Lambda)
