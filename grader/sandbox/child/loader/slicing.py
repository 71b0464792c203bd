"""Find the steps that some names' values depend on.

A step is needed surely, or only perhaps: the text cannot always show whether a call changes a
value. Both kinds are run, but the second only briefly, and its failure spoils nothing.
"""

import ast
import heapq
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from grader.sandbox.child.loader.effects import RANDOM, SEED, SETTINGS, Summary, methods
from grader.sandbox.child.loader.flow import Flow
from grader.sandbox.child.loader.steps import DEFINITIONS, END, IMPORTS, Step
from grader.sandbox.child.loader.ties import Value

_POSITION = attrgetter("position")
_REACH_ANY_NAME = frozenset({"eval", "exec", "globals"})
_PLAIN_VALUES = (
    *(ast.Constant, ast.BinOp, ast.UnaryOp, ast.Compare, ast.JoinedStr),
    *(ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp),
)


class Slice:
    """Grows as names are wanted. Each task is done once, which keeps the whole linear."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.wanted: set[str] = set()
        self.needed: dict[Step, bool] = {}  # whether surely
        self.serves: dict[Step, set[str]] = defaultdict(set)  # names that are wrong if it fails
        self.prepares: dict[Step, set[str]] = defaultdict(set)  # names that its callees set
        self.functions: set[str] = set()  # names that must stay callable
        self.summaries: dict[Summary, None] = {}  # of the needed functions
        self._tasks: list[tuple[Any, ...]] = []
        self._done: set[tuple[Any, ...]] = set()
        self._walked: dict[tuple[str, bool, int], int] = {}
        self._edited: dict[tuple[Value, bool, bool], int] = {}
        self._replaced: list[tuple[int, bool, str]] = []  # a heap of bindings that later ones undo
        self._last_call = -1
        target = flow.effects.target
        # What these change, the graded function keeps up itself, or is only being tried out with.
        self._around_target = _reachable(target, flow.functions_using.get)
        if flow.writers:
            flow.effects.explore([target])
            self._around_target |= _reachable(target, flow.effects.explored.get)
        self.want([SETTINGS, "*"])

    @property
    def size(self) -> int:
        return len(self.wanted) + len(self.needed)

    def want(self, names: Iterable[str], called: bool = False) -> None:
        for name in names:
            self.wanted.add(name)
            self._add(self._need_late, name, True, called)
        while self._tasks:
            task, *arguments = self._tasks.pop()
            task(*arguments)
            while self._replaced and self._replaced[0][0] < self._last_call:
                position, sure, name = heapq.heappop(self._replaced)
                self._need_binder(name, self.flow.steps[position], self._last_call, sure)

    def _add(self, *task: Any) -> None:
        if task not in self._done:
            self._done.add(task)
            self._tasks.append(task)

    def _need_step(self, step: Step, sure: bool) -> None:
        self.needed[step] = sure or self.needed.get(step, False)
        facts, effects = step.facts, self.flow.effects
        for other in filter(None, [step.parent, *step.jumps]):
            self._add(self._need_step, other, sure)
        for name in facts.reads:
            self._need_at(name, step, sure)
        if isinstance(step.node, ast.With):  # what is done to a context acts on the whole block
            for name in facts.binds:
                self._need_binder(name, step, step.last + 1, sure)
        for _, node in facts.functions:
            summary = effects.summary(node)
            self.summaries[summary] = None
            for name in summary.free:
                self._add(self._need_late, name, sure, name not in summary.facts.values)
            if any(call.path and "random" in call.path for call in summary.facts.calls):
                self._add(self._need_late, SEED, sure, False)
        own = facts.reads | methods(facts)
        if any(name in effects.functions or name in effects.variables for name in own) and (
            facts.calls or isinstance(step.node, ast.ClassDef)
        ):
            self._last_call = max(self._last_call, step.top.last)

    def _need_at(self, name: str, reader: Step, sure: bool) -> None:
        """The value that a name has when a step reads it."""
        binders = self.flow.binders.get(name, [])
        until = reader.loops[0].last + 1 if reader.loops else reader.position
        start = index = bisect_left(binders, reader.position, key=_POSITION) - 1
        while index >= 0:
            step = binders[index]
            self._need_binder(name, step, until, sure)
            if reader.position <= step.certain_until and step.always_binds(name):
                break
            index = min(self._walked.get((name, sure, index), index), index - 1)
        self._walked[name, sure, start] = index
        if reader.loops and (index < 0 or binders[index].position < reader.loops[-1].position):
            self._add(self._need_from_last_round, name, reader.loops[0], sure)
        self._need_unbound(name, until, sure)
        if name == RANDOM:
            self._need_unbound(SEED, until, sure)

    def _need_from_last_round(self, name: str, loop: Step, sure: bool) -> None:
        binders = self.flow.binders.get(name, [])
        first = bisect_left(binders, loop.position, key=_POSITION)
        for step in binders[first : bisect_right(binders, loop.last, key=_POSITION)]:
            self._need_binder(name, step, loop.last + 1, sure)

    def _need_late(self, name: str, sure: bool, called: bool) -> None:
        """The value that a function finds, whenever it is called."""
        binders = self.flow.binders.get(name, [])
        # `entropy = entropy(y)` further down does not take the function away.
        is_function = called and name in self.flow.effects.functions
        if is_function:
            self.functions.add(name)
        replacer = None
        for step in reversed(binders):
            if replacer:
                if _may_fail(replacer) and not _may_fail(step):  # the value to fall back on
                    self._need_binder(name, step, step.position + 1, False)
                    replacer = step
                heapq.heappush(self._replaced, (step.position, sure, name))
            elif not is_function or defines(step, name):
                self._need_binder(name, step, END, sure)
                replacer = step if step.certain_until == END and step.always_binds(name) else None
            elif may_define(step, name):
                self._need_binder(name, step, END, sure and name in step.facts.values)
        self._need_unbound(name, END, sure)

    def _need_binder(self, name: str, step: Step, until: int, sure: bool) -> None:
        self.serves[step].add(name)
        self._add(self._need_step, step, sure)
        self._add(self._need_value, self.flow.bound[name, step].root(), until, sure, False, name)

    def _need_unbound(self, name: str, until: int, sure: bool) -> None:
        """What a name gets other than from a step that binds it."""
        self._add(self._need_writers, name, sure)
        if value := self.flow.bound.get((name, None)):
            self._add(self._need_value, value.root(), until, sure, False, name)
        if name in _REACH_ANY_NAME and name not in self.flow.binders:
            self._add(self._need_everything)

    def _need_everything(self) -> None:
        for name in list(self.flow.binders):
            self._add(self._need_late, name, False, False)

    def _need_value(self, value: Value, until: int, sure: bool, deep: bool, name: str) -> None:
        """The changes made to a value before a position; if `deep`, only to what it holds."""
        flow = self.flow
        edits = flow.edits.get(value, [])
        is_new = (value, sure, deep) not in self._edited
        index = self._edited.setdefault((value, sure, deep), 0)
        while index < len(edits) and (edit := edits[index]).step.position < until:
            if edit.deep or not deep:
                self._add(self._need_step, edit.step, sure and edit.sure)
                if sure and edit.sure:
                    self.serves[edit.step].add(name)
            index += 1
        self._edited[value, sure, deep] = index
        if not is_new:
            return
        for other in flow.held_by.get(value, ()):
            self._add(self._need_value, other, END, False, True, name)
        if not deep:
            for other in flow.holds.get(value, ()):
                self._add(self._need_value, other, END, sure, False, name)
            for other in flow.may_be.get(value, ()):
                self._add(self._need_value, other, END, False, False, name)
        for alias in flow.names_of.get(value, ()):
            self._add(self._need_writers, alias, sure)

    def _need_writers(self, name: str, sure: bool) -> None:
        for function, surely in self.flow.writers.get(name, ()):
            firm = sure and surely and function not in self._around_target
            if function != self.flow.effects.target:
                self._add(self._need_callers, function, firm)
                for step in self.flow.steps_using.get(function, ()):
                    self.prepares[step].add(name)

    def _need_callers(self, function: str, sure: bool) -> None:
        flow = self.flow
        if function == flow.effects.target:
            return
        for caller in flow.functions_using.get(function, ()):
            self._add(self._need_callers, caller, sure)
        for step in flow.steps_using.get(function, ()):
            self._add(self._need_step, step, sure)
            if function in step.facts.values or function in flow.effects.classes:
                # The function is passed on, and may be called by another name.
                for name in step.facts.binds | {name for name, _, _ in step.facts.ties}:
                    self._add(self._need_callers, name, False)


def defines(step: Step, name: str) -> bool:
    """Whether a step that binds this name surely makes a function of it."""
    return isinstance(step.node, DEFINITIONS + IMPORTS) or any(
        name == own for own, _ in step.facts.functions
    )


def may_define(step: Step, name: str) -> bool:
    if not isinstance(step.node, ast.Assign | ast.AnnAssign):
        return not step.is_head and not isinstance(step.node, ast.AugAssign | ast.Delete)
    is_own_result = any(call.name == name and call.path is None for call in step.facts.calls)
    return not is_own_result and not isinstance(step.node.value, _PLAIN_VALUES)


def _may_fail(step: Step) -> bool:
    if isinstance(step.node, DEFINITIONS):
        return False
    return isinstance(step.node, IMPORTS) or bool(step.facts.calls or step.facts.reads)


def _reachable(start: str, neighbours: Callable[[str], Iterable[str] | None]) -> set[str]:
    found, stack = {start}, [start]
    while stack:
        new = set(neighbours(stack.pop()) or ()) - found
        found |= new
        stack += new
    return found
