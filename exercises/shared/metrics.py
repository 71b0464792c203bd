"""Judge an answer that is several named numbers, and name the one that is off."""

from collections.abc import Callable
from typing import Any

from grader.author import Misconception, expect

TOLERANCE = 1e-4


def comparing(*names: str) -> Callable[..., None]:
    def compare(got: Any, expected: Any, *_: Any) -> None:
        for name, yours, right in zip(names, expect.values(got, *names), expected, strict=True):
            expect.close(yours, right, TOLERANCE, what=f"your `{name}`")

    return compare


def rounding_each(function: str) -> Misconception:
    """Declare it last, so that it rounds what any other mistake returns."""
    rounded = Misconception("rounded", "Your results are rounded too far. Return them unrounded.")

    def to(places: int) -> Callable[..., list[float]]:
        return lambda right, *arguments: [round(each, places) for each in right(*arguments)]

    for places in (2, 3):
        rounded.instead_of(function)(to(places))
    return rounded
