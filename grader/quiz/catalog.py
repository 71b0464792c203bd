"""Find the quizzes among a catalog's content."""

from functools import cached_property

from grader.judge.catalog import Catalog, is_shipped, unknown
from grader.judge.exercise import Exercise
from grader.quiz.manifest import MANIFEST
from grader.quiz.quiz import Quiz


class Quizzes:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @property
    def ids(self) -> list[str]:
        return list(self._quizzes)

    def quiz(self, quiz_id: str) -> Quiz:
        if quiz_id not in self._quizzes:
            raise unknown("quiz", quiz_id, self.ids)
        return self._quizzes[quiz_id]

    def is_shipped(self, quiz_id: str) -> bool:
        return quiz_id in self._quizzes and is_shipped(self._quizzes[quiz_id].folder)

    def all(self) -> list[Quiz]:
        """In teaching order."""
        return sorted(self._quizzes.values(), key=lambda each: (each.manifest.order, each.id))

    @cached_property
    def _quizzes(self) -> dict[str, Quiz]:
        return {
            name: Quiz(
                root,
                folder,
                self._shipped if is_shipped(folder) else self._catalog.exercise,
            )
            for name, (root, folder) in self._catalog.folders(MANIFEST).items()
        }

    def _shipped(self, exercise_id: str) -> Exercise:
        """A shipped quiz keeps to the shipped exercise where an instructor has replaced it."""
        exercise = self._catalog.exercise(exercise_id)
        if is_shipped(exercise.folder):
            return exercise
        return self._shipped_catalog.exercise(exercise_id)

    @cached_property
    def _shipped_catalog(self) -> Catalog:
        return Catalog()
