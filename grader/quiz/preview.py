"""A variant with its key: as plain data, as text, or as a page to print."""

import hashlib
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.judge.results import Figure
from grader.quiz.html import form_of, review_of
from grader.quiz.numbers import exactly, written
from grader.quiz.responses import key_of, options_of
from grader.quiz.variants import Answer, Question, QuestionType, Variant
from grader.quiz.wording import instruction, key_lines

_WIDTH = 96
_BOXES = {QuestionType.SINGLE: "( )", QuestionType.MULTIPLE: "[ ]", QuestionType.ORDERING: "___"}


def as_data(variant: Variant, seed: str, *, with_key: bool = True) -> dict[str, Any]:
    return {
        "quiz": variant.quiz,
        "title": variant.title,
        "version": variant.version,
        "seed": seed,
        "max_score": variant.max_score,
        "questions": [
            _asked(each) | (_answered(each) if with_key else {}) for each in variant.questions
        ],
    }


def as_text(variant: Variant, seed: str, *, with_key: bool = True) -> str:
    lines = [f"{variant.title} (seed {seed}, {_points(variant.max_score)})"]
    for place, question in enumerate(variant.questions, 1):
        lines += ["", f"{place}. {question.id} ({_points(question.points)})", ""]
        lines += _wrapped(_with_figure(question.prompt, question.figure, fenced=False))
        lines.append("")
        for value, option in options_of(question).items():
            lines += _wrapped(option, f"   {_BOXES.get(question.type, f'{value})')} ")
        for row in question.rows:
            lines += _wrapped(row, "   ___ ")
        lines += _wrapped(instruction(question))
        if with_key:
            lines += ["", *_wrapped("\n".join(key_lines(question)), "   Answer: "), ""]
            solution = _with_figure(question.solution, question.solution_figure, fenced=False)
            lines += _wrapped(solution)
    return "\n".join(lines)


def as_page(variant: Variant, seed: str, *, with_key: bool = True) -> str:
    """One file that loads nothing. The key starts on a new sheet."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(form_of=form_of, review_of=review_of, key_of=key_of)
    templates.filters.update(points=_points, exactly=exactly)
    # The seed would let a student print the key, so their sheets carry only a code for it.
    code = hashlib.sha256(f"{variant.quiz} {seed}".encode()).hexdigest()[:6].upper()
    return templates.get_template("sheet.html").render(
        variant=variant, seed=seed, code=code, with_key=with_key
    )


def _asked(question: Question) -> dict[str, Any]:
    extras = {"options": list(question.options), "rows": list(question.rows)}
    return {
        "id": question.id,
        "type": question.type.value,
        "generated": question.generated,
        "points": question.points,
        "prompt": _with_figure(question.prompt, question.figure, fenced=True),
        "instruction": instruction(question),
        **{name: value for name, value in extras.items() if value},
        **({"tolerance": question.tolerance} if question.type is QuestionType.NUMBER else {}),
    }


def _answered(question: Question) -> dict[str, Any]:
    answer: Any = _plain(question, question.answer)
    if question.type is QuestionType.MATCHING:
        answer = dict(zip(question.rows, question.answer, strict=True))
    return {
        "answer": answer,
        **({"accepted": list(question.answer)} if question.type is QuestionType.TEXT else {}),
        "solution": _with_figure(question.solution, question.solution_figure, fenced=True),
        "mistakes": [
            {"id": each.id, "answer": _plain(question, each.answer), "hint": each.hint}
            for each in question.wrong
        ],
    }


def _plain(question: Question, answer: Answer) -> float | str | list[str]:
    if question.type is QuestionType.NUMBER:
        return float(answer[0])
    return answer[0] if question.type in (QuestionType.SINGLE, QuestionType.TEXT) else list(answer)


def _with_figure(markdown: str, figure: Figure | None, *, fenced: bool) -> str:
    if figure is None:
        return markdown.strip()
    drawing = f"```\n{figure.text}\n```" if fenced else textwrap.indent(figure.text, "    ")
    return f"{markdown.strip()}\n\n{figure.caption}\n\n{drawing}"


def _wrapped(text: str, first: str = "   ") -> Iterator[str]:
    """Tables and indented lines are left as they are."""
    rest = " " * len(first)
    for place, line in enumerate(text.split("\n")):
        lead = rest if place else first
        if line.startswith(("|", " ")):
            yield lead + line
        else:
            yield textwrap.fill(line, _WIDTH, initial_indent=lead, subsequent_indent=rest)


def _points(points: float) -> str:
    return f"{written(points, 2)} point{'' if points == 1 else 's'}"
