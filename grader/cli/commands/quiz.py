"""`grader quiz`"""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from grader.cli.options import own_folders
from grader.judge.catalog import Catalog


@click.group("quiz")
def command() -> None:
    """Preview quizzes."""


@command.command()
@click.argument("quiz_id", metavar="ID")
@click.option("--seed", metavar="N", default="1", show_default=True, help="Which variant to draw.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "html", "json"]),
    default="text",
    show_default=True,
    help="html is a page to print, with the key on sheets of its own.",
)
@click.option("--key/--no-key", default=True, help="Include answers and solutions, or leave them.")
@own_folders
def preview(quiz_id: str, seed: str, form: str, key: bool, own_folders: Sequence[Path]) -> None:
    """Print one variant of a quiz, with its key."""
    from grader.quiz.catalog import Quizzes
    from grader.quiz.preview import as_data, as_page, as_text

    variant = Quizzes(Catalog(own_folders)).quiz(quiz_id).draw(seed)
    if form == "json":
        click.echo(json.dumps(as_data(variant, seed, with_key=key), indent=2))
    else:
        write = as_page if form == "html" else as_text
        # As bytes, since the page declares UTF-8 and formulas need it, whatever the locale.
        click.echo(write(variant, seed, with_key=key).encode())
