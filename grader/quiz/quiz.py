"""One quiz: a folder whose parts are read when first needed, and from which variants are drawn."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from grader.judge.cases import generator
from grader.judge.content import ContentRoot, read_toml
from grader.judge.errors import ContentError, blaming
from grader.judge.exercise import Exercise
from grader.quiz.building import Redraw
from grader.quiz.defects import defects_of
from grader.quiz.manifest import MANIFEST, Entry, Fixed, Manifest, read_entries
from grader.quiz.references import Reference
from grader.quiz.variants import Question, Variant

GENERATORS = "questions.py"
MAX_DRAWS = 1000


class Draw(NamedTuple):
    question: Question
    defects: list[tuple[str, str]]
    tries: int


class Quiz:
    """Every attribute but `id` and `folder` raises ContentError if its file is broken."""

    def __init__(
        self, root: ContentRoot, folder: Path, find_exercise: Callable[[str], Exercise]
    ) -> None:
        self.id = folder.name
        self.folder = folder
        self._root = root
        self._find_exercise = find_exercise
        self._fixed: dict[str, Question] = {}

    @cached_property
    def manifest(self) -> Manifest:
        return read_toml(self.folder / MANIFEST, Manifest)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return read_entries(self.folder / MANIFEST, self.manifest)

    @property
    def title(self) -> str:
        return self.manifest.title

    @property
    def question_ids(self) -> list[str]:
        return list(self.entries)

    @property
    def max_score(self) -> float:
        return round(sum(each.points for each in self.entries.values()), 6)

    @cached_property
    def version(self) -> str:
        """A hash of the manifest, the drawings, the generators and the content that they import."""
        files = [self.folder / MANIFEST, *sorted(self.folder.glob("*.svg"))]
        if (self.folder / GENERATORS).exists():
            with blaming(self.folder / GENERATORS, "reading it"):
                files += self._root.with_imports(self.folder / GENERATORS)
        contents = [file.read_bytes().replace(b"\r\n", b"\n") for file in files]
        return hashlib.sha256(repr(contents).encode()).hexdigest()[:16]

    def draw(self, seed: str) -> Variant:
        questions = tuple(self.question(each, seed) for each in self.entries)
        return Variant(self.id, self.title, self.version, questions)

    def question(self, question_id: str, seed: str) -> Question:
        """A draw with a defect is passed over, so that no student meets one, audited or not."""
        reason = ""
        for draw in self.draws(question_id, seed):
            if not draw.defects:
                return draw.question
            reason = ": ".join(filter(None, draw.defects[0]))
        raise ContentError(f"{self.place_of(question_id)}: {reason}")

    def draws(self, question_id: str, seed: str) -> Iterator[Draw]:
        """Each question has its own stream, so adding one changes no other."""
        entry, rng = self.entries[question_id], generator("quiz", self.id, question_id, seed)
        if isinstance(entry, Fixed):
            question = _dealt(self._built(entry), entry, rng)
            yield Draw(question, list(defects_of(question)), 1)
            return
        drawn = False
        for tries in range(1, MAX_DRAWS + 1):
            if made := self._generate(entry, rng):
                question, drawn = _dealt(made[0], entry, rng), True
                ties = [("a tie makes the answer ambiguous", f"in {each}") for each in made[1]]
                yield Draw(question, [*ties, *defects_of(question)], tries)
        if not drawn:
            raise ContentError(
                f"{self.place_of(question_id)}: all of {MAX_DRAWS} draws were rejected, because a "
                "`require` failed or a Mistake led to the right answer"
            )

    def place_of(self, question_id: str) -> str:
        file = MANIFEST if isinstance(self.entries[question_id], Fixed) else GENERATORS
        return f"{self.folder / file}, question {question_id}"

    def _built(self, entry: Fixed) -> Question:
        if entry.id not in self._fixed:
            try:
                self._fixed[entry.id] = entry.build(self.folder)
            except ValueError as error:
                raise ContentError(f"{self.place_of(entry.id)}: {error}") from error
        return self._fixed[entry.id]

    def _generate(self, entry: Entry, rng: np.random.Generator) -> tuple[Question, set[str]] | None:
        """The question, and the exercises whose answer hung on a tie. None asks for a new draw."""
        name, ties = entry.id.replace("-", "_"), set[str]()
        function = getattr(self._generators, name, None)
        if not callable(function):
            raise ContentError(f"{self.folder / GENERATORS}: it must define {name}(rng, exercise)")
        with blaming(self.folder / GENERATORS, name):
            try:
                question = function(rng, lambda id: Reference(self._find_exercise(id), ties.add))
            except Redraw:
                return None
        if not isinstance(question, Question):
            raise ContentError(
                f"{self.place_of(entry.id)}: it must return a question, such as number(...)"
            )
        return question, ties

    @cached_property
    def _generators(self) -> object:
        return self._root.load(self.folder / GENERATORS)


def _dealt(question: Question, entry: Entry, rng: np.random.Generator) -> Question:
    """Every order is as likely as any other, the right one included, so it gives nothing away."""
    options = list(question.options)
    rng.shuffle(options)
    generated = not isinstance(entry, Fixed)
    return replace(
        question, id=entry.id, points=entry.points, generated=generated, options=tuple(options)
    )
