"""Lay text out for a terminal. click drops the colours when the output is not one."""

import shutil
import textwrap
import unicodedata
from collections.abc import Iterator

import click

from grader.judge.results import Verdict
from grader.report.text import one_line
from grader.sandbox.replies import printable

_WIDEST = 100


def heading(text: str) -> str:
    return "\n" + click.style(one_line(text), bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def tone(verdict: Verdict, score: float) -> str:
    return "green" if verdict is Verdict.PASSED else "yellow" if score else "red"


def paragraph(text: str, first: str = "  ") -> str:
    """Wrapped, with later lines lined up under the end of `first`."""
    width = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, 40), _WIDEST)
    return textwrap.fill(
        one_line(text),
        width,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_long_words=False,
        break_on_hyphens=False,
    )


def block(text: str, first: str) -> Iterator[str]:
    """Code or a picture: never wrapped, so that it can be pasted."""
    for number, line in enumerate(printable(text).rstrip("\n").split("\n")):
        yield (" " * len(first) if number else dim(first)) + line


def cells_wide(text: str) -> int:
    return sum(
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )


def fitted(text: str, width: int) -> str:
    """Padded, or cut at the front: ids and file names differ at their ends."""
    if cells_wide(text) > width:
        text = text[-width:]
        while cells_wide(text) >= width:
            text = text[1:]
        text = f"…{text}"
    return text + " " * (width - cells_wide(text))
