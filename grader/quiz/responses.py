"""Read what a form sends.

An option's value is the letter of its place in the shuffled order, so it says nothing of the key.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

from msgspec import Struct

from grader.quiz.numbers import NotANumber, exactly, read_number, written
from grader.quiz.variants import Answer, Question, QuestionType

MAX_TYPED_CHARS = 200
MAX_OPTIONS = len(ascii_lowercase)
_ARTICLE = re.compile(r"^(?:an?|the) (?=\w\w)")
_JOINS = re.compile(r" |(?<=[^\W\d])[-\u2010-\u2014_'’](?=\w)")


class Unreadable(Struct, frozen=True):
    message: str  # plain text


def read(question: Question, response: Sequence[str]) -> Answer | Unreadable:
    """The answer, written as the key is. It is empty if none was given."""
    if len(response) > MAX_OPTIONS or any(len(value) > MAX_TYPED_CHARS for value in response):
        return Unreadable(f"That answer is too long: the limit is {MAX_TYPED_CHARS} characters.")
    values = [value.strip() for value in response]
    if not any(values):
        return ()
    if question.options:
        return _chosen(question, values)
    if len(values) > 1:
        return Unreadable("Give one answer.")
    if question.type is QuestionType.TEXT:
        return ("".join(filter(str.isprintable, " ".join(values[0].split()))),)
    try:
        return (repr(read_number(values[0])),)
    except NotANumber as error:
        return Unreadable(str(error))


def options_of(question: Question) -> dict[str, str]:
    """Each option by the value that a form sends for it."""
    return dict(zip(ascii_lowercase, question.options, strict=False))


def key_of(question: Question) -> list[str]:
    """The right response. A number is rounded as the student is shown it."""
    if question.type is QuestionType.NUMBER:
        value, tolerance = float(question.answer[0]), question.tolerance
        if not tolerance:
            return [exactly(value)]
        return [written(value, max(0, 1 - math.floor(math.log10(2 * tolerance))))]
    if question.type is QuestionType.TEXT:
        return [question.answer[0]]
    values = {option: value for value, option in options_of(question).items()}
    return [values.get(option, "") for option in question.answer]


def spelling(text: str) -> str:
    """Short text, less case, accents, spacing, hyphens, an article and closing punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return _JOINS.sub("", _ARTICLE.sub("", " ".join(bare.split()).strip(" \"'“”`").rstrip(".!?")))


def _chosen(question: Question, values: list[str]) -> Answer | Unreadable:
    options = options_of(question)
    if any(value and value not in options for value in values):
        return Unreadable("That is not one of the options. Reload the page and choose again.")
    ticked = tuple(option for value, option in options.items() if value in values)
    if question.type is QuestionType.MULTIPLE:
        return ticked
    if question.type is QuestionType.SINGLE:
        return ticked if len(ticked) == 1 else Unreadable("Choose one option.")
    if question.type is QuestionType.ORDERING and sorted(values) != list(options):
        return Unreadable("Fill every place, and use each item once.")
    if len(values) != len(question.answer):
        return Unreadable("Choose one option for each row.")
    return tuple(options.get(value, "") for value in values)
