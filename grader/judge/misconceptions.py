"""Known mistakes, as an author declares them.

A wrong implementation replaces one function of `reference.py`, so that any two can be combined
without the author writing the combination.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Replacement(NamedTuple):
    step: str  # the name of a function in reference.py
    function: Callable[..., Any]  # takes the function that it replaces, then that one's arguments


class TieBreak(Replacement):
    """A right replacement that settles ties the opposite way."""


class Misconception:
    def __init__(self, id: str, hint: str) -> None:
        """The hint names the mistake without giving the solution away."""
        self.id = id
        self.hint = hint
        self.replacements: list[Replacement] = []
        self.region: Callable[..., bool | None] | None = None

    def instead_of(self, step: str) -> Callable[[_Function], _Function]:
        """Add a wrong version of a function in reference.py. It receives the right one first."""

        def add(function: _Function) -> _Function:
            self.replacements.append(Replacement(step, function))
            return function

        return add

    def fails_when(self, region: _Function) -> _Function:
        """Describe a mistake by where it fails, for one that can crash or return anything there.

        Given a case's arguments, `region` returns True where code with this mistake fails, False
        where it works, and None where that depends on how it was written.
        """
        self.region = region
        return region


def tie_break(step: str) -> Callable[[Callable[..., Any]], TieBreak]:
    """Declare the opposite way to settle a tie, so that diagnosis knows where ties are."""
    return lambda function: TieBreak(step, function)
