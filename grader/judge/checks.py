"""Cases and checks, as an author declares them."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

CaseMaker = Callable[..., Iterable["Case"]]


class Case(Struct, frozen=True):
    arguments: tuple[Any, ...]


class Check(Struct, frozen=True):
    name: str
    title: str
    about: str
    points: float
    public: bool
    main: bool
    tables: tuple[str, ...]
    cpu_seconds: float | None
    make_cases: CaseMaker

    @property
    def line(self) -> int:
        return self.make_cases.__code__.co_firstlineno


def case(*arguments: Any) -> Case:
    """One call's arguments. A list of numbers or strings, or of such rows, becomes an array."""
    return Case(tuple(np.array(each) if _is_table(each) else each for each in arguments))


def check(
    points: float,
    *,
    public: bool = False,
    edge: bool = False,
    tables: Sequence[str] = (),
    cpu_seconds: float | None = None,
) -> Callable[[CaseMaker], Check]:
    """Declare a group of cases that earns its points when all of them pass.

    The function takes a NumPy random generator and yields cases. With `tables` it is called once
    for each, as `function(rng, table)`. Its docstring's first line is the title that students
    see, and the rest tells them what the check is about when no counterexample is found.

    A `public` check's cases are shown. It and an `edge` check could be passed without solving the
    exercise, so their points count only once some other check, a main one, passes.

    `cpu_seconds` gives a check with large cases a limit of its own, outside the grading's budget.
    """

    def declare(make_cases: CaseMaker) -> Check:
        title, _, about = (inspect.getdoc(make_cases) or "").partition("\n")
        if not title:
            raise ValueError(f"{make_cases.__name__} needs a docstring: it is the check's title")
        if not points > 0:
            raise ValueError(f"{make_cases.__name__} needs points above 0")
        if public and tables:
            raise ValueError(f"{make_cases.__name__} is public, so it would show its hidden tables")
        name, main = make_cases.__name__.replace("_", "-"), not (public or edge)
        about = " ".join(about.split())
        return Check(
            name, title, about, points, public, main, tuple(tables), cpu_seconds, make_cases
        )

    return declare


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(np.isscalar(item) or _is_table(item) for item in value)
