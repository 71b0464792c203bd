"""Mark a response, and name the mistake that leads to it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations

from msgspec import Struct

from grader.judge.results import Diagnosis
from grader.quiz.numbers import exactly, is_percentage, within
from grader.quiz.responses import Unreadable, read, spelling
from grader.quiz.variants import Answer, Question, QuestionType, WrongAnswer

OTHER = "another answer"
MISSED = "missed a right option"

_SYNONYMS = re.compile(r"[()/,;]| or ")


class Result(StrEnum):
    RIGHT = "right"
    PARTIAL = "partial"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


class Mark(Struct, frozen=True):
    result: Result
    points: float
    max_points: float
    given: Answer = ()
    message: str = ""  # why it is unreadable
    diagnoses: tuple[Diagnosis, ...] = ()  # each message is Markdown
    # What was wrong, in words that mean the same in every variant: a mistake's id, a fixed option,
    # MISSED or OTHER. Plain text, which may be the student's own.
    wrong_answers: tuple[str, ...] = ()


def mark(question: Question, response: Sequence[str]) -> Mark:
    given = read(question, response)
    if isinstance(given, Unreadable):
        return Mark(Result.UNREADABLE, 0, question.points, message=given.message)
    if not given:
        return Mark(Result.BLANK, 0, question.points)
    if question.type is QuestionType.NUMBER and is_percentage(response[0]):
        given = _percentage_as_meant(question, given)
    share = credit(question, given)
    if share == 1:
        return Mark(Result.RIGHT, question.points, question.points, given)
    diagnoses: list[Diagnosis] = []
    names: list[str] = []
    for part, name in _wrong_parts(question, given):
        foreseen = [each for each in question.wrong if _same(question, part, each.answer)]
        diagnoses += [_diagnosis(question, each) for each in foreseen if each.hint]
        names.append(" or ".join(sorted({each.id for each in foreseen})) or name)
    return Mark(
        Result.PARTIAL if share else Result.WRONG,
        round(share * question.points, 4),
        question.points,
        given,
        diagnoses=tuple(dict.fromkeys(diagnoses)),
        wrong_answers=tuple(dict.fromkeys(names)),
    )


def credit(question: Question, given: Answer) -> float:
    """The share of the question's points, from 0 to 1."""
    key = question.answer
    match question.type:
        case QuestionType.MULTIPLE:
            hits = len(set(given) & set(key))
            false_alarms = (len(given) - hits) / max(len(question.options) - len(key), 1)
            return max(0, hits / len(key) - false_alarms)
        case QuestionType.MATCHING:
            return sum(each == right for each, right in zip(given, key, strict=True)) / len(key)
        case QuestionType.ORDERING:
            pairs = [first < second for first, second in combinations(map(key.index, given), 2)]
            return max(0, 2 * sum(pairs) / len(pairs) - 1)
    return float(is_right(question, given))


def is_right(question: Question, part: Answer) -> bool:
    """Whether the key has this in it, written as a WrongAnswer's answer is."""
    if question.type is QuestionType.MATCHING:
        return any(part == pair for pair in zip(question.rows, question.answer, strict=True))
    if question.type is QuestionType.ORDERING:
        return part == question.answer
    if any(_same(question, part, (right,)) for right in question.answer):
        return True
    # A term with its synonym, as in "inner product (dot product)", is right if both are.
    terms = _SYNONYMS.split(part[0]) if question.type is QuestionType.TEXT else []
    given = [term for term in terms if spelling(term)]
    return len(given) > 1 and all(is_right(question, (term,)) for term in given)


def _same(question: Question, given: Answer, other: Answer) -> bool:
    if question.type is QuestionType.NUMBER:
        return within(float(given[0]), float(other[0]), question.tolerance)
    if question.type is QuestionType.TEXT:
        return spelling(given[0]) == spelling(other[0])
    return given == other


def _percentage_as_meant(question: Question, given: Answer) -> Answer:
    """75% is 0.75, but 75 where the question asks for a percentage, and so has a key above 1."""
    key, share = float(question.answer[0]), float(given[0])
    readings = [share, 100 * share] if abs(key) > 1 else [share]
    return (repr(min(readings, key=lambda reading: abs(reading - key))),)


def _wrong_parts(question: Question, given: Answer) -> list[tuple[Answer, str]]:
    """Each thing that is wrong, and what to count it as if the author did not foresee it."""
    key = question.answer
    parts: list[tuple[Answer, str]]
    match question.type:
        case QuestionType.MULTIPLE:
            parts = [((option,), option) for option in given if option not in key]
            parts += [((option,), f"missed: {option}") for option in key if option not in given]
        case QuestionType.MATCHING:
            parts = [
                ((row, option), f"{row} → {option or 'nothing'}")
                for row, option, right in zip(question.rows, given, key, strict=True)
                if option != right
            ]
        case QuestionType.NUMBER:
            parts = [(given, exactly(float(given[0])))]
        case QuestionType.TEXT:
            parts = [(given, given[0].casefold())]
        case _:
            parts = [(given, " → ".join(given))]
    if question.generated:
        return [(part, MISSED if is_right(question, part) else OTHER) for part, _ in parts]
    return parts


def _diagnosis(question: Question, wrong: WrongAnswer) -> Diagnosis:
    # Where an answer has several parts, the hint says which one it is about.
    if question.type in (QuestionType.MULTIPLE, QuestionType.MATCHING):
        return Diagnosis(wrong.id, f"“{wrong.answer[0]}”: {wrong.hint}")
    return Diagnosis(wrong.id, wrong.hint)
