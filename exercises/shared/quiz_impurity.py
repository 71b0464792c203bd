"""Impurities from class counts, with their working written out."""

import math
from collections.abc import Sequence

from grader.quiz.author import written

Counts = Sequence[int]


def gini_of(counts: Counts) -> float:
    return 1 - sum((count / sum(counts)) ** 2 for count in counts)


def entropy_of(counts: Counts) -> float:
    return sum(count / sum(counts) * math.log2(sum(counts) / count) for count in counts if count)


def split_gini(branches: Sequence[Counts]) -> float:
    return sum(sum(each) * gini_of(each) for each in branches) / sum(map(sum, branches))


def gini_working(counts: Counts) -> str:
    squares = " − ".join(f"({count}/{sum(counts)})²" for count in counts if count)
    return f"1 − {squares} = {written(gini_of(counts))}"


def entropy_working(counts: Counts) -> str:
    shares = [f"{count}/{sum(counts)}" for count in counts if count]
    return f"−{' − '.join(f'{p} × log₂({p})' for p in shares)} = {written(entropy_of(counts))}"


def weighted(sizes: Counts, values: Sequence[float]) -> str:
    """A mean weighted by size, written out."""
    pairs = list(zip(sizes, values, strict=True))
    terms = " + ".join(f"{size}/{sum(sizes)} × {written(value)}" for size, value in pairs)
    return f"{terms} = {written(sum(size * value for size, value in pairs) / sum(sizes))}"


def split_working(branches: Sequence[Counts]) -> str:
    return weighted([sum(each) for each in branches], [gini_of(each) for each in branches])
