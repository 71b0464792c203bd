"""`grader list`"""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from grader.cli.options import own_folders
from grader.judge.catalog import Catalog


@click.command("list")
@click.option("--format", "form", type=click.Choice(["table", "jsonl"]), default="table")
@own_folders
def command(form: str, own_folders: Sequence[Path]) -> None:
    """List the exercises and quizzes, in teaching order."""
    catalog = Catalog(own_folders)
    rows = [
        {"id": each.id, "kind": "exercise", "title": each.title} for each in catalog.exercises()
    ]
    width = max(len(row["id"]) for row in rows)
    for row in rows:
        plain = f"{click.style(row['id'].ljust(width), bold=True)}  {row['kind']:8}  {row['title']}"
        click.echo(json.dumps(row) if form == "jsonl" else plain)
