"""Find content: what is shipped, and an instructor's own folders."""

import difflib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from grader import bundled
from grader.judge.content import ContentRoot
from grader.judge.errors import ContentError, UnknownId
from grader.judge.exercise import MANIFEST, Exercise

_SHIPPED = bundled.EXERCISES.resolve()


class Catalog:
    """Nothing is read until it is asked for. A later folder's id replaces an earlier one's."""

    def __init__(self, own_folders: Sequence[Path] = ()) -> None:
        for folder in own_folders:
            if not folder.is_dir():
                raise ContentError(f"{folder}: no such folder of exercises")
        paths = [_SHIPPED, *(path.resolve() for path in own_folders)]
        self.own_folders = paths[1:]
        self._roots = [ContentRoot(paths[: count + 1]) for count in range(len(paths))]

    def folders(self, manifest: str) -> dict[str, tuple[ContentRoot, Path]]:
        """Each folder that holds a manifest of this name, by id."""
        return {
            file.parent.name: (root, file.parent)
            for root in self._roots
            for file in sorted(root.path.glob(f"*/{manifest}"))
        }

    @property
    def exercise_ids(self) -> list[str]:
        return list(self._exercises)

    def exercise(self, exercise_id: str) -> Exercise:
        if exercise_id not in self._exercises:
            raise unknown("exercise", exercise_id, self.exercise_ids)
        return self._exercises[exercise_id]

    def exercises(self) -> list[Exercise]:
        """All of them, in teaching order."""
        return sorted(self._exercises.values(), key=lambda each: (each.manifest.order, each.id))

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        return {name: Exercise(*place) for name, place in self.folders(MANIFEST).items()}


def is_shipped(folder: Path) -> bool:
    """Of an exercise's or a quiz's folder. An instructor's own is not, whatever its id."""
    return folder.parent == _SHIPPED


def unknown(kind: str, wanted: str, known: Sequence[str]) -> UnknownId:
    near = difflib.get_close_matches(wanted.lower(), known, n=1)
    advice = (
        f"Did you mean {near[0]}?"
        if near
        else "`grader list` shows them all; for your own, give --exercises FOLDER."
    )
    return UnknownId(f"There is no {kind} {wanted!r}. {advice}")
