"""What calls change: the student's own functions by their bodies, the libraries' by their names."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from grader.sandbox.child.loader.facts import Call, Facts, Function
from grader.sandbox.child.loader.ties import Tie, Ties, held

# State that has no name in the student's code.
SETTINGS, SEED, RANDOM, SIBLINGS = "<settings>", "<seed>", "<random>", "<siblings>"

_CHANGE_RECEIVER = {
    *("add", "append", "appendleft", "clear", "difference_update", "discard", "extend"),
    *("extendleft", "fill", "insert", "intersection_update", "itemset", "move_to_end"),
    *("partition", "pop", "popitem", "popleft", "put", "register", "remove", "resize", "reverse"),
    *("rotate", "send", "setdefault", "setflags", "sort", "subtract"),
    *("symmetric_difference_update", "update", "write", "__setitem__", "__delitem__"),
    *("__setattr__", "__iadd__", "__next__"),
}
_LEAVE_RECEIVER = (
    frozenset(name for kind in (str, list, dict, set, np.ndarray) for name in dir(kind))
    | {"most_common", "elements", "total", "cache_info", "plot", "head", "describe"}
) - _CHANGE_RECEIVER
_CHANGE_FIRST_ARGUMENT = {
    *("at", "copyto", "delattr", "delitem", "fill_diagonal", "heapify", "heappop", "heappush"),
    *("heappushpop", "heapreplace", "iadd", "insort", "insort_left", "insort_right", "next"),
    *("place", "put", "put_along_axis", "putmask", "setattr", "setitem", "shuffle"),
}
_CHANGE_SETTINGS = {
    *("exec", "filterwarnings", "getcontext", "globals", "set_int_max_str_digits"),
    *("set_printoptions", "setcontext", "seterr", "setrecursionlimit", "simplefilter"),
}
_ITERATORS = {"iter", "zip", "map", "filter", "enumerate", "reversed", "count", "cycle", "chain"}


class Change(NamedTuple):
    name: str
    deep: bool  # it may reach the things that the value holds
    sure: bool


class Summary:
    """A function as its callers see it."""

    def __init__(self, node: Function) -> None:
        given = node.args
        self.positional = [argument.arg for argument in given.posonlyargs + given.args]
        others = filter(None, [given.vararg, *given.kwonlyargs, given.kwarg])
        self.parameters = {*self.positional, *(argument.arg for argument in others)}
        self.facts = facts = Facts(ast.Return(node.body) if isinstance(node, ast.Lambda) else None)
        if not isinstance(node, ast.Lambda):
            facts.read(node.body)
        defaults = [
            *zip(reversed(self.positional), reversed(given.defaults), strict=False),
            *zip((argument.arg for argument in given.kwonlyargs), given.kw_defaults, strict=True),
        ]
        ties = [(name, *tie) for name, value in defaults for tie in facts.ties_of(value)]
        facts.ties += ties
        self.sets = facts.binds & facts.declared  # the global names that it rebinds
        inherited: set[str] = set()
        for inner in map(Summary, dict.fromkeys(node for _, node in facts.functions)):
            facts.reads |= inner.free
            facts.values |= inner.facts.values & inner.free
            facts.bare |= inner.facts.bare & inner.free
            facts.attributes |= inner.facts.attributes
            for field in ("changes", "ties", "calls", "imports"):
                getattr(facts, field).extend(getattr(inner.facts, field))
            self.sets |= inner.sets
            inherited |= inner.free & inner.facts.declared
        self.free: set[str] = facts.reads - (facts.binds - facts.declared) - self.parameters
        self.free |= inherited
        self.outer = self.free | self.sets | {other for _, other, _ in ties}
        self.changes: set[Change] = set()  # of parameters and global names
        self.returns: set[str] = set()


class Effects:
    """Functions are told apart by name alone, and read only once something mentions them."""

    def __init__(self, target: str, is_changing_sibling: Callable[[str], bool]) -> None:
        self.target = target
        self.functions: dict[str, list[Function]] = defaultdict(list)
        self.libraries: dict[str, str] = {}  # each imported name's full dotted name
        self.siblings: set[str] = set()  # names imported from the student's other files
        self.classes: set[str] = set()
        self.variables: set[str] = set()
        self._is_changing_sibling = is_changing_sibling
        self._summaries: dict[Function, Summary] = {}
        self.explored: dict[str, set[str]] = {}  # what each function that was read mentions

    def summary(self, node: Function) -> Summary:
        return self._summaries.get(node) or self._summaries.setdefault(node, Summary(node))

    def summaries(self, name: str) -> list[Summary]:
        return [self.summary(node) for node in self.functions.get(name, ())]

    def explore(self, names: Iterable[str]) -> None:
        """Work out what these functions change, and all that they mention, callees first."""
        stack = [(name, False) for name in names]
        settled_callers: dict[str, set[str]] = defaultdict(set)
        while stack:
            name, is_ready = stack.pop()
            if is_ready:
                for other in self.explored[name]:
                    settled_callers[other].add(name)
                for summary in self.summaries(name):
                    before = len(summary.changes), len(summary.returns)
                    self._settle(summary)
                    if before < (len(summary.changes), len(summary.returns)):
                        # In a recursion, some callers came first.
                        stack += [(caller, True) for caller in settled_callers[name]]
            elif name in self.functions and name not in self.explored:
                found = (each.free | methods(each.facts) for each in self.summaries(name))
                self.explored[name] = set().union(*found)
                stack += [(name, True), *((other, False) for other in self.explored[name])]

    def changes(self, facts: Facts) -> Iterator[Change]:
        yield from _changes(facts.changes)
        for call in facts.calls:
            yield from self._call_changes(call)
        called = {call.name for call in facts.calls}
        for name, method in facts.attributes:  # as in map(table.append, rows)
            if method in _CHANGE_RECEIVER and method not in called and name not in self.libraries:
                yield Change(name, True, False)

    def makes_iterator(self, node: ast.expr | None) -> bool:
        if not isinstance(node, ast.Call):
            return isinstance(node, ast.GeneratorExp)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        return name in _ITERATORS or any(each.facts.yields for each in self.summaries(name))

    def ties(self, facts: Facts) -> Iterator[tuple[str, str, Tie]]:
        yield from facts.ties
        for call in facts.calls:
            given = [tie for _, ties in call.arguments for tie in ties]
            if call.name in self.classes or call.name in self.siblings:
                yield from ((call.result, *tie) for tie in held(given))
            elif call.name in _CHANGE_RECEIVER and not self._library(call):
                yield from ((name, *tie) for name, _ in call.receiver for tie in held(given))
            for summary in self._callees(call):
                for name in summary.returns:
                    ties = _passed(call, summary, name, self.classes)
                    yield from ((call.result, other, Tie.MAYBE) for other, _ in ties)

    def _library(self, call: Call) -> str:
        """The dotted name of a library's function, or nothing for any other call."""
        root, *rest = [*(call.path or []), call.name]
        return ".".join([self.libraries[root], *rest]) if root in self.libraries else ""

    def _callees(self, call: Call) -> list[Summary]:
        if call.path is None:
            return self.summaries(call.name) if call.name != self.target else []
        return [] if self._library(call) else self.summaries(f".{call.name}")

    def _call_changes(self, call: Call) -> Iterator[Change]:
        callees, library = self._callees(call), self._library(call)
        first = [tie for key, ties in call.arguments if key == 0 for tie in ties]
        for summary in callees:
            for name, deep, sure in summary.changes:
                if name in summary.parameters:
                    yield from _changes(_passed(call, summary, name, self.classes), sure, deep)
        for key, ties in call.arguments:
            if key in ("out", "inplace"):
                yield from _changes(ties if key == "out" else call.receiver)
        name = library.rpartition(".")[2] or call.name
        if name in _CHANGE_FIRST_ARGUMENT and not callees:
            yield from _changes(first)
        if name in _CHANGE_SETTINGS and (library or call.path is None):
            yield Change(SETTINGS, False, name not in ("exec", "globals"))
        if ".random." in f".{library}" and name not in ("default_rng", "RandomState", "Random"):
            yield Change(SEED if name == "seed" else RANDOM, False, name == "seed")
        yield from self._indirect_changes(call)
        root = call.path[0] if call.path else call.name
        if library or call.name == self.target:
            return
        is_starred = "*" in self.siblings and call.path is None and not callees
        if (root in self.siblings or is_starred) and self._is_changing_sibling(call.name):
            yield Change(SIBLINGS, False, False)
            yield from _changes([tie for _, ties in call.arguments for tie in ties], False, True)
        if call.path is None:
            if call.name in self.variables and not callees:  # a closure, or a bound method
                yield Change(call.name, True, False)
        elif call.name in _CHANGE_RECEIVER:
            yield from _changes(first if root in ("list", "dict", "set") else call.receiver)
        elif call.name not in _LEAVE_RECEIVER and not callees and root not in self.siblings:
            yield from _changes(call.receiver, sure=False)

    def _indirect_changes(self, call: Call) -> Iterator[Change]:
        """A function that is passed on, or called by another name, may get any of the arguments."""
        given = [tie for _, ties in call.arguments for tie in ties]
        names = {name for name, _ in given if name != self.target}
        is_unknown = call.name == "__call__" or (
            call.path is None and call.name in self.variables and call.name not in self.functions
        )
        if (is_unknown and call.name != self.target) or any(
            change.name in summary.parameters
            for name in names
            for summary in self.summaries(name)
            for change in summary.changes
        ):
            yield from _changes([tie for tie in given if tie[0] not in self.functions], False, True)

    def _settle(self, summary: Summary) -> None:
        ties = defaultdict(list)
        for name, other, tie in self.ties(summary.facts):
            ties[name].append((other, tie))

        outer = summary.outer | summary.parameters | {SETTINGS, SEED, RANDOM, SIBLINGS}

        def origins(starts: Iterable[Change]) -> set[Change]:
            found = set(starts)
            stack = list(found)
            while stack:
                name, deep, sure = stack.pop()
                for other, tie in ties.get(name, ()):
                    if tie is not Tie.HOLDS or deep:
                        firm = sure and tie in (Tie.SAME, Tie.PART)
                        if (step := Change(other, deep or tie is Tie.PART, firm)) not in found:
                            found.add(step)
                            stack.append(step)
            return {change for change in found if change.name in outer}

        # A parameter that is rebound has often been copied first.
        rebound = summary.parameters & summary.facts.binds
        summary.changes = {
            change._replace(sure=change.sure and change.name not in rebound)
            for change in origins(self.changes(summary.facts))
        }
        summary.returns = {change.name for change in origins(_changes(summary.facts.returns))}


def methods(facts: Facts) -> set[str]:
    return {f".{call.name}" for call in facts.calls if call.path is not None}


def _changes(ties: Ties, sure: bool = True, deep: bool = False) -> Iterator[Change]:
    for name, tie in ties:
        if tie is not Tie.HOLDS or deep:
            yield Change(name, deep or tie is Tie.PART, sure)


def _passed(call: Call, callee: Summary, name: str, classes: set[str]) -> Ties:
    """What a name in the callee stands for at this call."""
    if name not in callee.parameters:
        return [(name, Tie.SAME)]
    if name not in callee.positional:
        return [tie for _, ties in call.arguments for tie in ties]
    index = callee.positional.index(name)
    has_self = call.name in classes or (
        call.path is not None and callee.positional[0] in ("self", "cls")
    )
    # Through a class, as in Table.fill(rows), a method may be static or be given its instance.
    shifts = {int(has_self)} | ({0, 1} if call.path and not has_self else set())
    keys = {name, None, *(index - shift for shift in shifts)}
    given = [tie for key, ties in call.arguments if key in keys for tie in ties]
    return given + (call.receiver if index == 0 else [])
