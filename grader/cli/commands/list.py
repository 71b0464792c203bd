"""`grader list`"""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from grader.cli.options import own_folders
from grader.judge.catalog import Catalog
from grader.judge.exercise import Exercise
from grader.quiz.catalog import Quizzes
from grader.quiz.quiz import Quiz


@click.command("list")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@own_folders
def command(form: str, own_folders: Sequence[Path]) -> None:
    """List the exercises and quizzes, in teaching order."""
    catalog = Catalog(own_folders)
    content: list[tuple[str, Exercise | Quiz]] = [
        *(("exercise", each) for each in catalog.exercises()),
        *(("quiz", each) for each in Quizzes(catalog).all()),
    ]
    content.sort(key=lambda pair: pair[1].manifest.order)
    rows = [{"id": each.id, "kind": kind, "title": each.title} for kind, each in content]
    width = max(len(row["id"]) for row in rows)
    for row in rows:
        plain = f"{click.style(row['id'].ljust(width), bold=True)}  {row['kind']:8}  {row['title']}"
        click.echo(json.dumps(row) if form == "jsonl" else plain)
