"""Which values may share memory, so that changing one changes another."""

from enum import Enum


class Tie(Enum):
    """How a value is related to the value of a name."""

    SAME = "is it"
    PART = "is a part of it"
    HOLDS = "contains it"
    MAYBE = "came from a function that may have returned it"


Ties = list[tuple[str, Tie]]


def parts(ties: Ties) -> Ties:
    return [(name, Tie.PART) for name, _ in ties]


def held(ties: Ties) -> Ties:
    return [(name, Tie.HOLDS) for name, _ in ties]


class Value:
    """What a name stands for between one binding and the next.

    Values that are, or are part of, one another are joined, and their root speaks for them all.
    """

    def __init__(self, shared: bool = True) -> None:
        self.shared = shared  # false for numbers, functions and modules, which tie nothing together
        self.is_part = False
        self._joined = self

    def root(self) -> "Value":
        value = self
        while value._joined is not value:
            value._joined = value._joined._joined
            value = value._joined
        return value

    def join(self, other: "Value") -> None:
        self.root()._joined = other.root()
