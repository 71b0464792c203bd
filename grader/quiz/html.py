"""A question as pieces of HTML, for a page to arrange.

Each `_html` field is safe as it stands; any other is plain text. The pieces use the classes
`quiz-figure` and `quiz-figure-text`, and no inline style or script.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape

from msgspec import Struct

from grader.judge.prose import markdown_html
from grader.judge.results import Figure
from grader.quiz.marking import Mark
from grader.quiz.responses import options_of
from grader.quiz.variants import Question, QuestionType
from grader.quiz.wording import answer_lines, diagnoses_lead, instruction, key_lines, rows_of

_SHORT_CHARS = 8
_TAG = re.compile(r"<[^>]*>")
_ONE_PARAGRAPH = re.compile(r"<p>((?:(?!<p>).)*)</p>\n", re.DOTALL)


class Option(Struct, frozen=True):
    value: str
    label_html: str
    label: str  # for a menu, which cannot hold markup


class Form(Struct, frozen=True):
    """All that is needed to ask a question, and nothing that bears on its key."""

    id: str
    type: QuestionType
    points: float
    prompt_html: str  # with the figure and its text alternative
    instruction: str  # states the tolerance
    options: tuple[Option, ...]
    rows_html: tuple[str, ...]  # a label for each menu of a matching or an ordering


class Review(Struct, frozen=True):
    """Every field gives the key away, or part of it."""

    given_html: str  # empty if there is no readable answer
    diagnoses_lead: str  # introduces the diagnoses, which may be rival accounts of one answer
    diagnoses_html: tuple[str, ...]
    answer_html: str
    solution_html: str


def form_of(question: Question) -> Form:
    labels = {value: _inline(option) for value, option in options_of(question).items()}
    return Form(
        question.id,
        question.type,
        question.points,
        _block(question.prompt) + _figure(question.figure),
        instruction(question),
        tuple(Option(value, html, unescape(_TAG.sub("", html))) for value, html in labels.items()),
        tuple(map(_inline, rows_of(question))),
    )


def review_of(question: Question, mark: Mark | None = None) -> Review:
    given, diagnoses = (mark.given, mark.diagnoses) if mark else ((), ())
    return Review(
        _answer(question, answer_lines(question, given)),
        diagnoses_lead(question, len(diagnoses)),
        tuple(_inline(each.message) for each in diagnoses),
        _answer(question, key_lines(question)),
        _block(question.solution) + _figure(question.solution_figure),
    )


@lru_cache(maxsize=4096)
def _block(markdown: str) -> str:
    return markdown_html(markdown)


def _inline(markdown: str) -> str:
    # A word joiner in front keeps an option such as "> 3" or "- 1" from opening a quote or a list.
    html = _block(markdown if "\n" in markdown else f"\u2060{markdown}").replace("\u2060", "")
    return paragraph[1] if (paragraph := _ONE_PARAGRAPH.fullmatch(html)) else html


def _answer(question: Question, lines: Sequence[str]) -> str:
    """What a student typed is never read as Markdown."""
    parts = [_inline(line) if question.options else escape(line) for line in lines]
    if len(parts) < 2 or max(map(len, lines)) <= _SHORT_CHARS:
        return ", ".join(parts)
    tag = "ol" if question.type is QuestionType.ORDERING else "ul"
    return f"<{tag}>{''.join(f'<li>{part}</li>' for part in parts)}</{tag}>"


def _figure(figure: Figure | None) -> str:
    if figure is None:
        return ""
    return (
        f'<figure class="quiz-figure">{figure.svg}<figcaption>{escape(figure.caption)}</figcaption>'
        '</figure><details class="quiz-figure-text"><summary>The figure as text</summary>'
        f"<pre>{escape(figure.text)}</pre></details>"
    )
