"""Options that several commands share."""

from pathlib import Path

import click

own_folders = click.option(
    "--exercises",
    "own_folders",
    metavar="FOLDER",
    multiple=True,
    envvar="GRADER_EXERCISES",
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own exercises and quizzes, used beside the shipped ones.",
)
