"""quiz.toml: a quiz's place in the course, and its questions in order."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from grader.judge.content import read_text
from grader.judge.errors import ContentError
from grader.judge.results import Figure
from grader.quiz import building
from grader.quiz.variants import Question, QuestionType

MANIFEST = "quiz.toml"
_TYPES = (*QuestionType, "generated")
_Option = str | int | float


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1)]
    question: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1)]  # each is read as an Entry
    summary: str = ""
    unit: str = "More exercises"
    order: int = 1000  # on the same scale as the exercises'


class Entry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="type"):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*\Z", max_length=64)]
    points: Annotated[float, Meta(gt=0, le=1000)] = 1


class Generated(Entry, frozen=True, tag="generated"):
    """Drawn by the function in questions.py that has its id for a name."""


class _Drawing(Struct, frozen=True, forbid_unknown_fields=True):
    file: Annotated[str, Meta(pattern=r"\.svg\Z")]
    caption: str
    text: str


class Fixed(Entry, frozen=True, kw_only=True):
    prompt: str
    solution: str
    wrong: dict[str, str] | list[_Option] = []
    figure: _Drawing | None = None

    def build(self, folder: Path) -> Question:
        given = msgspec.structs.asdict(self)
        del given["id"], given["points"]
        if drawing := self.figure:
            svg = read_text(folder / drawing.file)
            given["figure"] = Figure(drawing.caption, svg, drawing.text)
        question: Question = getattr(building, str(self.__struct_config__.tag))(**given)
        return question


class _Number(Fixed, frozen=True, kw_only=True, tag="number"):
    answer: float
    tolerance: float | None = None


class _Single(Fixed, frozen=True, kw_only=True, tag="single"):
    answer: _Option


class _Multiple(Fixed, frozen=True, kw_only=True, tag="multiple"):
    answer: list[_Option]


class _Matching(Fixed, frozen=True, kw_only=True, tag="matching"):
    answer: dict[str, _Option]


class _Ordering(Fixed, frozen=True, kw_only=True, tag="ordering"):
    answer: list[_Option]


class _Text(Fixed, frozen=True, kw_only=True, tag="text"):
    answer: str | list[str]


_AnyEntry: Any = Generated | _Number | _Single | _Multiple | _Matching | _Ordering | _Text


def read_entries(file: Path, manifest: Manifest) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for place, table in enumerate(manifest.question, 1):
        where = f"{file}, question {table.get('id', place)}"
        if table.get("type") not in _TYPES:
            raise ContentError(f"{where}: its type must be one of {', '.join(_TYPES)}")
        try:
            entry = msgspec.convert(table, _AnyEntry)
        except msgspec.ValidationError as error:
            raise ContentError(f"{where}: {error}") from error
        if entry.id in entries:
            raise ContentError(f"{where}: two questions have this id")
        entries[entry.id] = entry
    return entries
