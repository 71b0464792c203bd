"""Make a new exercise from the shipped template."""

import builtins
import keyword
import re
from pathlib import Path

from grader import bundled
from grader.judge.errors import ContentError

_TEMPLATE = bundled.EXERCISES / "templates" / "exercise"
_FUNCTION, _TITLE = "mean_deviation", "Mean deviation"


def scaffold(parent: Path, exercise_id: str) -> Path:
    folder, function = parent / exercise_id, exercise_id.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", exercise_id) or exercise_id == "shared":
        raise ContentError(f"{exercise_id!r} cannot be an id. Write one like median-split.")
    if keyword.iskeyword(function) or hasattr(builtins, function):
        function = f"my_{function}"
    if folder.exists():
        raise ContentError(f"{folder} exists already.")
    for source in _TEMPLATE.rglob("*.*"):
        if source.suffix != ".pyc":
            text = source.read_text(encoding="utf-8").replace(_FUNCTION, function)
            target = folder / source.relative_to(_TEMPLATE)
            target.parent.mkdir(parents=True, exist_ok=True)
            title = exercise_id.replace("-", " ").capitalize()
            target.write_text(text.replace(_TITLE, title), encoding="utf-8")
    return folder
