"""`grader new`"""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from grader.cli.options import folders_option
from grader.judge.catalog import Catalog
from grader.judge.scaffold import scaffold


@click.command("new")
@click.argument("exercise_id", metavar="ID")
@folders_option(existing=False)
def command(exercise_id: str, own_folders: Sequence[Path]) -> None:
    """Start an exercise of your own from one that already works.

    It is made in the last --exercises folder, or else in ./my-exercises.
    """
    parent = own_folders[-1] if own_folders else Path("my-exercises")
    folder = scaffold(parent, exercise_id)
    if exercise_id in Catalog().exercise_ids:
        click.echo(f"Where this folder is given, it replaces the shipped {exercise_id}.", err=True)
    where = f"--exercises {shlex.quote(str(parent))}"
    click.echo(
        f"Made {folder}. Edit prompt.md, reference.py and checks.py first. Then:\n\n"
        f"  grader check {where} {exercise_id}\n"
        f"  grader grade {where} -e {exercise_id} {shlex.quote(str(folder / 'starter.py'))}\n"
        f"  grader serve {where}"
    )
