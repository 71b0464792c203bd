"""Decide which answers to one exercise are alike enough to show to a person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import combinations
from typing import NamedTuple

from grader.course.similarity.fingerprints import Statements

# Anything shorter could have been written twice by chance.
MIN_STATEMENTS = 8
MIN_HASHES = 35
MIN_SHARE = 0.6
# More is asked of a match with a solution, since what many students share is not discounted there.
MIN_SOLUTION_HASHES = 40
MIN_SOLUTION_SHARE = 0.65


class Match(NamedTuple):
    work: int
    other: int | str  # another work, or a solution's name
    share: float
    statements: Statements  # those that match
    other_statements: Statements


def most_sharers(class_size: int) -> int:
    """What more students than this have in common is no evidence. The cap keeps the time linear."""
    return min(max(class_size // 20, 5), 15)


def find_matches(
    works: Mapping[int, Statements], solutions: Mapping[str, Statements], starter: Statements
) -> list[Match]:
    """`works` holds one answer for each student."""
    given = _hashes(starter)
    own = {key: _hashes(work) - given for key, work in works.items()}
    published = {name: _hashes(solution) - given for name, solution in solutions.items()}
    long = {name: each for name, each in published.items() if len(each) >= MIN_SOLUTION_HASHES}
    matches = []
    for key, hashes in own.items():
        shares = {name: len(hashes & each) / len(each) for name, each in long.items()}
        name = max(shares, key=shares.__getitem__, default="")
        if shares.get(name, 0) >= MIN_SOLUTION_SHARE:
            sides = _matching(works[key], solutions[name], hashes & long[name])
            if sides:
                matches.append(Match(key, name, shares[name], *sides))
                hashes -= long[name]  # or all who copied it would be paired with each other too
    for first, second, share in _sharing_what_is_rare(own):
        if sides := _matching(works[first], works[second], own[first] & own[second]):
            matches.append(Match(first, second, share, *sides))
    return matches


def _sharing_what_is_rare(own: Mapping[int, Set[int]]) -> Iterator[tuple[int, int, float]]:
    """Each pair, with the share of the shorter one's rare hashes that the other has too."""
    holders = defaultdict(list)
    for key in sorted(own):
        for each in own[key]:
            holders[each].append(key)
    most = most_sharers(len(own))
    groups = Counter(tuple(keys) for keys in holders.values() if len(keys) <= most)
    rare: Counter[int] = Counter()
    shared: Counter[tuple[int, int]] = Counter()
    for keys, count in groups.items():
        for key in keys:
            rare[key] += count
        for pair in combinations(keys, 2):
            shared[pair] += count
    for (first, second), count in shared.items():
        if count >= MIN_HASHES and (share := count / min(rare[first], rare[second])) >= MIN_SHARE:
            yield first, second, share


def _matching(
    work: Statements, other: Statements, shared: Set[int]
) -> tuple[Statements, Statements] | None:
    """The statements of each that are mostly shared, if there are enough."""
    mine, theirs = (
        [each for each in side if 2 * len(shared & set(each.hashes)) > len(each.hashes)]
        for side in (work, other)
    )
    return (mine, theirs) if min(len(mine), len(theirs)) >= MIN_STATEMENTS else None


def _hashes(statements: Statements) -> set[int]:
    return {each for statement in statements for each in statement.hashes}
