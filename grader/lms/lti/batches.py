"""Split long work, to keep each transaction and each query's list of ids short."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Each = TypeVar("_Each")


def batches(everything: Iterable[_Each], size: int) -> Iterator[list[_Each]]:
    rest = iter(everything)
    while batch := list(islice(rest, size)):
        yield batch
