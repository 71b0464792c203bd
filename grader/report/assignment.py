"""Which exercises a batch is marked out of.

Source is never parsed outside the sandbox, so this only searches its text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from grader.judge.exercise import Exercise
from grader.judge.show import counted
from grader.sandbox.session import Sources

_WORD = re.compile(r"\w+")
_TOP_LEVEL_FUNCTION = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE)
_DOUBTFUL_SHARE = 0.1
_MOST_NAMES, _LONGEST_NAME, _LEAST_LIKENESS = 50, 60, 0.8


class Assignment(Struct, frozen=True):
    exercises: tuple[Exercise, ...]  # every submission is marked out of these
    named: bool = True  # by the user, rather than found in the submissions
    defined_by: dict[str, int] = {}  # how many submissions define each exercise, by id
    recognised: int = 0  # how many define any

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises), 6)

    @property
    def uncounted(self) -> dict[str, int]:
        ids = {exercise.id for exercise in self.exercises}
        return {each: number for each, number in self.defined_by.items() if each not in ids}

    @property
    def doubtful(self) -> list[str]:
        """Too rare to count, and too common to be a stray helper: it may be a hard exercise."""
        least = min(max(2, _DOUBTFUL_SHARE * self.recognised), self.recognised / 2)
        return [each for each, number in self.uncounted.items() if number >= least]

    @property
    def rule(self) -> str:
        """In words, for whoever reads the totals."""
        ids = ", ".join(exercise.id for exercise in self.exercises)
        if self.named:
            return f"Totals count {ids}."
        said = (
            f"Totals count {ids}: what more than half of the class defines."
            if ids
            else "There are no totals: no exercise is defined by more than half of the class."
        )
        if self.uncounted:
            rare = (f"{each} ({counted(n, 'submission')})" for each, n in self.uncounted.items())
            said += f" Graded but not counted: {', '.join(rare)}."
        return f"{said} To choose the exercises yourself, name each with -e."


def find_assignment(known: Sequence[Exercise], definitions: Iterable[set[str]]) -> Assignment:
    """`definitions` holds, for each submission, the ids of the exercises that it defines."""
    recognised = [ids for ids in definitions if ids]
    numbers = Counter(each for ids in recognised for each in ids)
    return Assignment(
        exercises=tuple(each for each in known if 2 * numbers[each.id] > len(recognised)),
        named=False,
        defined_by={each.id: numbers[each.id] for each in known if numbers[each.id]},
        recognised=len(recognised),
    )


def defined(known: Sequence[Exercise], sources: Sources) -> set[str]:
    """The ids of the exercises whose function the sources plainly define, broken or not."""
    names = _top_level_functions(sources)
    return {exercise.id for exercise in known if exercise.function in names}


def mentioned(known: Sequence[Exercise], sources: Sources) -> list[Exercise]:
    """All the exercises whose function the sources could define, in any way."""
    words = {word for text in sources.values() for word in _WORD.findall(text)}
    return [exercise for exercise in known if exercise.function in words]


def near_misses(known: Sequence[Exercise], sources: Sources) -> list[str]:
    """For work that defines no exercise's function, a sentence on each that it may have meant."""
    names = sorted(_top_level_functions(sources))[:_MOST_NAMES]
    return [
        f"If `{name}` is your answer to {exercise.id}, name it `{exercise.function}`."
        for exercise in known
        for name in names
        if len(name) <= _LONGEST_NAME and _alike(name, exercise.function)
    ]


def _alike(name: str, wanted: str) -> bool:
    name, wanted = (each.lower().replace("_", "") for each in (name, wanted))
    return wanted in name or SequenceMatcher(None, name, wanted).ratio() >= _LEAST_LIKENESS


def _top_level_functions(sources: Sources) -> set[str]:
    return {"".join(hit) for text in sources.values() for hit in _TOP_LEVEL_FUNCTION.findall(text)}
