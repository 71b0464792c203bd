"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


def folders_option(*, existing: bool) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "--exercises",
        "own_folders",
        metavar="FOLDER",
        multiple=True,
        envvar="GRADER_EXERCISES",
        show_envvar=True,
        type=click.Path(exists=existing, file_okay=False, path_type=Path),
        help="A folder of your own exercises and quizzes, used beside the shipped ones.",
    )


own_folders = folders_option(existing=True)
