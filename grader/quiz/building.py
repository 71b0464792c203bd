"""Build a question of each type. quiz.toml's keys and a generator's arguments are the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict, Unpack

from msgspec.structs import replace

from grader.judge.results import Figure
from grader.quiz.marking import is_right
from grader.quiz.numbers import exactly, read_number, within
from grader.quiz.variants import Answer, Question, QuestionType, WrongAnswer


class Redraw(Exception):
    """These random numbers make a poor question, so the generator is called again."""


class Mistake(NamedTuple):
    """Where a way of going wrong leads in this variant. If that is the key, it is drawn again."""

    answer: Any
    id: str
    hint: str


# Wrong answers, each with the reason that it is wrong; or a list of wrong answers and Mistakes.
Wrongs = Mapping[Any, str] | Iterable[Any]


class Working(TypedDict):
    solution: str
    figure: NotRequired[Figure | None]
    solution_figure: NotRequired[Figure | None]


def require(condition: object) -> None:
    """Draw again unless this holds."""
    if not condition:
        raise Redraw


def number(
    prompt: str,
    answer: float,
    wrong: Wrongs = (),
    *,
    tolerance: float | None = None,
    **working: Unpack[Working],
) -> Question:
    if tolerance is None and not float(answer).is_integer():
        raise ValueError(f"the answer {answer} is not a whole number, so it needs a tolerance")
    question = Question(
        type=QuestionType.NUMBER,
        prompt=prompt,
        answer=_number(answer),
        tolerance=float(tolerance or 0),
        **working,
    )
    return _with_wrong(question, wrong, _number)


def single(prompt: str, answer: object, wrong: Wrongs, **working: Unpack[Working]) -> Question:
    question = Question(type=QuestionType.SINGLE, prompt=prompt, answer=_one(answer), **working)
    return _with_wrong(question, wrong, _one)


def multiple(
    prompt: str, answer: Iterable[object], wrong: Wrongs, **working: Unpack[Working]
) -> Question:
    question = Question(type=QuestionType.MULTIPLE, prompt=prompt, answer=_each(answer), **working)
    return _with_wrong(question, wrong, _one)


def matching(
    prompt: str, answer: Mapping[Any, object], wrong: Wrongs = (), **working: Unpack[Working]
) -> Question:
    """A wrong answer is an option that fits no row, or a `(row, option)` pair."""
    question = Question(
        type=QuestionType.MATCHING,
        prompt=prompt,
        rows=_each(answer),
        answer=_each(answer.values()),
        **working,
    )
    return _with_wrong(question, wrong, _each)


def ordering(
    prompt: str, answer: Sequence[object], wrong: Wrongs = (), **working: Unpack[Working]
) -> Question:
    """A wrong answer is a whole order."""
    question = Question(type=QuestionType.ORDERING, prompt=prompt, answer=_each(answer), **working)
    return _with_wrong(question, wrong, _each)


def text(
    prompt: str, answer: str | Sequence[str], wrong: Wrongs = (), **working: Unpack[Working]
) -> Question:
    """Give every accepted wording. The first is the one shown."""
    question = Question(type=QuestionType.TEXT, prompt=prompt, answer=_each(answer), **working)
    return _with_wrong(question, wrong, _one)


def _with_wrong(question: Question, wrong: Wrongs, write: Callable[[Any], Answer]) -> Question:
    """Add the foreseen answers, and the options in the order written, which drawing shuffles."""
    foreseen, listed, computed = [], [], []
    for each in wrong:
        if isinstance(each, Mistake):
            computed.append(answer := write(each.answer))
            require(not _passes_for_right(question, answer))
            foreseen.append(WrongAnswer(answer, each.id, each.hint))
        else:
            listed.append(answer := write(each))
            hint = wrong[each] if isinstance(wrong, Mapping) else ""
            if hint or question.type in (QuestionType.NUMBER, QuestionType.TEXT):
                foreseen.append(WrongAnswer(answer, " → ".join(_each(each)), hint))

    options: Answer = ()
    if question.type is QuestionType.ORDERING:
        options = question.answer
    elif question.type is QuestionType.MATCHING:
        # Rows may share an option. One that fits no row is as wrong for any of them.
        options = (*dict.fromkeys(question.answer), *(e[0] for e in listed if len(e) == 1))
        foreseen = [
            replace(each, answer=(row, each.answer[-1]))
            for each in foreseen
            for row in each.answer[:-1] or question.rows
        ]
    elif question.type in (QuestionType.SINGLE, QuestionType.MULTIPLE):
        options = (*question.answer, *(each[0] for each in listed))
    if options and question.type is not QuestionType.ORDERING:
        # Several mistakes may lead to one option. An option listed twice is left for the audit.
        led_to = dict.fromkeys(each[-1] for each in [*computed, *(e for e in listed if len(e) > 1)])
        options += tuple(option for option in led_to if option not in options)
    return replace(question, options=options, wrong=tuple(foreseen))


def _passes_for_right(question: Question, answer: Answer) -> bool:
    if question.type is QuestionType.NUMBER:
        # Twice the tolerance, so that a mistake's value earns nothing even when it is rounded.
        return within(float(answer[0]), float(question.answer[0]), 2 * question.tolerance)
    return is_right(question, answer)


def _one(value: object) -> Answer:
    return (exactly(value) if isinstance(value, float) else str(value).strip(),)


def _each(values: Any) -> Answer:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return _one(values)
    return tuple(_one(value)[0] for value in values)


def _number(value: Any) -> Answer:
    return (repr(read_number(value) if isinstance(value, str) else float(value)),)
