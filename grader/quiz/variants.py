"""A quiz as one student met it, key included.

These records are stored as JSON, so a new field needs a default. Prompts, options, hints and
solutions are Markdown.
"""

from enum import StrEnum

from msgspec import Struct

from grader.judge.results import Figure

Answer = tuple[str, ...]


class QuestionType(StrEnum):
    NUMBER = "number"
    SINGLE = "single"
    MULTIPLE = "multiple"
    MATCHING = "matching"
    ORDERING = "ordering"
    TEXT = "text"


class WrongAnswer(Struct, frozen=True):
    """A wrong answer that the author foresaw."""

    answer: Answer  # as a key is written; but one option of a multiple choice, or (row, option)
    id: str  # the same in every variant
    hint: str = ""


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""
    type: QuestionType
    points: float = 1
    generated: bool = False
    prompt: str
    figure: Figure | None = None
    rows: tuple[str, ...] = ()  # what a matching question asks to have matched
    options: tuple[str, ...] = ()  # in the order shown
    # The number, the right options, each row's option, the options in order, or every spelling.
    answer: Answer
    tolerance: float = 0
    wrong: tuple[WrongAnswer, ...] = ()
    solution: str
    solution_figure: Figure | None = None


class Variant(Struct, frozen=True):
    quiz: str
    title: str
    version: str
    questions: tuple[Question, ...]

    @property
    def max_score(self) -> float:
        return round(sum(each.points for each in self.questions), 6)
