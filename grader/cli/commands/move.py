"""`grader move`: from SQLite to PostgreSQL."""

import click

from grader.cli.app import Refusal
from grader.cli.running import refusing_bad_settings


@click.command("move")
@click.argument("url", envvar="GRADER_DATABASE_URL")
def command(url: str) -> None:
    """Move the service's data from SQLite to PostgreSQL.

    URL names an empty database, as postgresql://USER:PASSWORD@HOST/NAME; by default it is
    GRADER_DATABASE_URL. Stop the service first.
    """
    from grader.course.service import SQLITE_FILE, default_folder
    from grader.course.to_postgres import move_installation

    if not (default_folder() / SQLITE_FILE).exists():
        raise Refusal(f"There is no SQLite database in {default_folder()}. Set GRADER_DATA.")
    with refusing_bad_settings():
        counts = move_installation(default_folder(), url)
    for name, count in sorted(counts.items()):
        click.echo(f"{count:>12,}  {name}")
    click.echo("All rows arrived. Start the service with GRADER_DATABASE_URL set to this database.")
    click.echo(f"Keep {default_folder()}: it still holds the secret key.")
