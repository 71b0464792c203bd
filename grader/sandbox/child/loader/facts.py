"""What a piece of code reads, binds, changes and calls, as far as its text shows."""

import ast
from itertools import count
from typing import Any, NamedTuple

from grader.sandbox.child.loader.ties import Tie, Ties, held, parts

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# Calls that hand back their argument, or a part of it; and those that put it in a new container.
_VIEWS = {
    *("asarray", "asanyarray", "atleast_1d", "atleast_2d", "enumerate", "get", "getattr"),
    *("items", "iter", "next", "ravel", "reshape", "reversed", "setdefault", "squeeze"),
    *("transpose", "values", "vars", "view", "zip"),
}
_CONTAINERS = {
    *("list", "tuple", "dict", "sorted", "deque", "copy", "partial", "SimpleNamespace"),
}
_HIDDEN = count()


class Call(NamedTuple):
    name: str  # the function's or the method's
    path: list[str] | None  # the dotted names before a method's; None for a plain function
    receiver: Ties
    arguments: list[tuple[int | str | None, Ties]]  # by position or keyword; None if starred
    result: str  # a made-up name for the returned value


class Facts:
    """Names inside a comprehension or a class body get made-up names, which nothing else has."""

    def __init__(self, *nodes: ast.AST | None) -> None:
        self.reads: set[str] = set()
        self.values: set[str] = set()  # read other than to be called
        self.bare: set[str] = set()  # read other than for an attribute
        self.attributes: set[tuple[str, str]] = set()  # (a, c) for a.b.c
        self.binds: set[str] = set()
        self.declared: set[str] = set()  # global
        self.changes: Ties = []
        self.ties: list[tuple[str, str, Tie]] = []
        self.returns: Ties = []
        self.calls: list[Call] = []
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self.functions: list[tuple[str, Function]] = []  # by name; a method's starts with a dot
        self.jumps = self.yields = False
        self._hidden: dict[str, str] = {}
        self._results: dict[ast.AST, str] = {}
        self._class = ""
        self.read(*nodes)

    def read(self, *nodes: Any) -> None:
        # A stack, since a long sum nests deeper than Python may recurse.
        stack = list(reversed(nodes))
        while stack:
            node = stack.pop()
            if handler := _HANDLERS.get(type(node)):
                stack += handler(self, node) or ()
            elif isinstance(node, list):
                stack += reversed(node)
            elif isinstance(node, ast.AST) and not isinstance(node, ast.Constant):
                stack += [getattr(node, field, None) for field in reversed(node._fields)]

    def assign(self, target: ast.expr, ties: Ties) -> None:
        if isinstance(target, ast.Name):
            self._tie(self._bind(target.id), ties)
        elif isinstance(target, ast.Tuple | ast.List):
            for element in target.elts:
                self.assign(element, parts(ties))
        elif isinstance(target, ast.Starred):
            self.assign(target.value, ties)
        else:
            self.read(target)
            for name, _ in self.ties_of(target):
                self._tie(name, held(ties))

    def ties_of(self, node: ast.expr | None) -> Ties:
        """The names whose values this expression may share memory with."""
        kind = type(node)
        if kind is ast.Constant or kind is ast.BinOp:
            return []
        match node:
            case ast.Name(name):
                return [(self._hidden.get(name, name), Tie.SAME)]
            case ast.Attribute(value) | ast.Subscript(value) | ast.Starred(value):
                return parts(self.ties_of(value))
            case ast.Call():
                return [(self._result(node), Tie.SAME)]
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(_, items):
                return held([tie for item in items for tie in self.ties_of(item)])
            case ast.ListComp() | ast.DictComp() | ast.SetComp() | ast.GeneratorExp():
                return [(self._result(node), Tie.SAME)]
            case ast.IfExp(_, first, second):
                return self.ties_of(first) + self.ties_of(second)
            case ast.BoolOp(_, items):
                return [tie for item in items for tie in self.ties_of(item)]
            case ast.NamedExpr(_, value):
                return self.ties_of(value)
        return []

    def _result(self, node: ast.AST) -> str:
        return self._results.get(node) or self._results.setdefault(node, f"<{next(_HIDDEN)}>")

    def _tie(self, name: str, ties: Ties) -> None:
        self.ties += [(name, other, tie) for other, tie in ties]

    def _bind(self, name: str) -> str:
        if self._class and name not in self.declared:
            self._tie(self._class, [(self._hide(name), Tie.HOLDS)])
        name = self._hidden.get(name, name)
        self.binds.add(name)
        return name

    def _hide(self, name: str) -> str:
        self._hidden[name] = f"<{name} {next(_HIDDEN)}>"
        return self._hidden[name]

    def _name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store) and node.id not in self._hidden:
            self.reads.add(node.id)
            self.values.add(node.id)
            self.bare.add(node.id)
        if not isinstance(node.ctx, ast.Load):
            self._bind(node.id)

    def _member(self, node: ast.Attribute | ast.Subscript) -> list[Any]:
        if not isinstance(node.ctx, ast.Load):
            self.changes += self.ties_of(node.value)
        if isinstance(node, ast.Subscript):
            return [node.slice, node.value]
        root, *attributes = _dotted(node)
        if not root or root in self._hidden:
            return [node.value]
        self.reads.add(root)
        self.values.add(root)
        self.attributes.update((root, attribute) for attribute in attributes)
        return []

    def _assignment(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> None:
        if node.value is None:
            return
        first, *others = node.targets if isinstance(node, ast.Assign) else [node.target]
        if isinstance(node.value, ast.Lambda) and isinstance(first, ast.Name):
            self._function(node.value, first.id)
        else:
            self.read(node.value)
        ties = self.ties_of(node.value)
        for target in (first, *others):
            self.assign(target, ties)
            ties = ties + self.ties_of(first) if others else ties

    def _update(self, node: ast.AugAssign) -> None:
        self.read(node.value)
        self.changes += self.ties_of(node.target)
        if isinstance(node.target, ast.Name):
            self._name(ast.Name(node.target.id, ast.Load()))
            self._tie(self._bind(node.target.id), held(self.ties_of(node.value)))
        else:
            self.read(node.target)

    def _loop(self, node: ast.For) -> list[Any]:
        self.read(node.iter)
        self.assign(node.target, parts(self.ties_of(node.iter)))
        return [node.orelse, node.body]

    def _comprehension(self, node: ast.ListComp | ast.DictComp) -> None:
        outer, owner = self._hidden, self._class
        self._hidden, self._class = dict(outer), ""
        for clause in node.generators:
            self.read(clause.iter)
            ties = parts(self.ties_of(clause.iter))
            for name in ast.walk(clause.target):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    self._hide(name.id)
            self.assign(clause.target, ties)
            self.read(clause.ifs)
        item = node.value if isinstance(node, ast.DictComp) else node.elt
        self.read(getattr(node, "key", None), item)
        self._tie(self._result(node), held(self.ties_of(item)))
        self._hidden, self._class = outer, owner

    def _call(self, node: ast.Call) -> list[Any]:
        arguments: list[tuple[int | str | None, Ties]] = [
            (None if isinstance(value, ast.Starred) else index, self.ties_of(value))
            for index, value in enumerate(node.args)
        ]
        arguments += [(keyword.arg, self.ties_of(keyword.value)) for keyword in node.keywords]
        callee: ast.expr | None = node.func
        if isinstance(callee, ast.Attribute):
            name, path, receiver = callee.attr, _dotted(callee)[:-1], self.ties_of(callee.value)
        elif isinstance(callee, ast.Name) and callee.id not in self._hidden:
            name, path, receiver, callee = callee.id, None, [], None
            self.reads.add(name)
        else:
            name, path, receiver = "__call__", [""], self.ties_of(callee)
        result = self._result(node)
        self.calls.append(Call(name, path, receiver, arguments, result))
        given = [tie for _, ties in arguments for tie in ties]
        if name in _VIEWS:
            self._tie(result, parts(receiver + (given if name not in ("get", "reshape") else [])))
        elif name in _CONTAINERS:
            self._tie(result, held(receiver + given))
        return [node.keywords, node.args, callee]

    def _function(self, node: Function, name: str = "") -> None:
        defaults = [*node.args.defaults, *node.args.kw_defaults]
        self.read(defaults)
        if not isinstance(node, ast.Lambda):
            name = node.name
            self._decorate(node)
        if not name:  # an anonymous function may be run by the code that it stands in
            name = self._result(node)
            self.reads.add(name)
            self.values.add(name)
            self.functions.append((name, node))
            return
        if self._class:
            self.functions.append((f".{name}", node))
        if not self._class or name.startswith("__"):
            self.functions.append((self._class or name, node))
        kept = held([tie for default in defaults for tie in self.ties_of(default)])
        self._tie(self._bind(name), kept)

    def _class_body(self, node: ast.ClassDef) -> None:
        self._decorate(node)
        self.read(node.bases, node.keywords)
        outer, owner = self._hidden, self._class
        self._hidden, self._class = dict(outer), node.name
        self.read(node.body)
        self._hidden, self._class = outer, owner
        self._bind(node.name)

    def _decorate(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        self.read([ast.Call(decorator, [], []) for decorator in node.decorator_list])

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        self.imports.append(node)
        for alias in node.names:
            self._bind(bound_name(alias))

    def _capture(self, node: ast.AST) -> list[Any]:
        if name := getattr(node, "name", None) or getattr(node, "rest", None):
            self._bind(name)
        return list(ast.iter_child_nodes(node))

    def _return(self, node: ast.Return) -> list[Any]:
        self.returns += self.ties_of(node.value)
        return [node.value]

    def _global(self, node: ast.Global) -> None:
        self.declared.update(node.names)

    def _jump(self, _: ast.AST) -> None:
        self.jumps = True

    def _yield(self, node: ast.Yield | ast.YieldFrom) -> list[Any]:
        self.yields = True
        return [node.value]


_HANDLERS: dict[type, Any] = {
    ast.Name: Facts._name,
    ast.AugAssign: Facts._update,
    ast.For: Facts._loop,
    ast.Call: Facts._call,
    ast.ClassDef: Facts._class_body,
    ast.Return: Facts._return,
    ast.Global: Facts._global,
    **dict.fromkeys((ast.Attribute, ast.Subscript), Facts._member),
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.NamedExpr), Facts._assignment),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda), Facts._function),
    **dict.fromkeys((ast.Import, ast.ImportFrom), Facts._import),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), Facts._yield),
    **dict.fromkeys((ast.Break, ast.Continue), Facts._jump),
    **dict.fromkeys(
        (ast.ExceptHandler, ast.MatchAs, ast.MatchStar, ast.MatchMapping), Facts._capture
    ),
    **dict.fromkeys(
        (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), Facts._comprehension
    ),
}


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _dotted(node: ast.expr) -> list[str]:
    """The names in a.b.c. The first is empty if the chain does not start with a name."""
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    return [node.id if isinstance(node, ast.Name) else "", *reversed(names)]
