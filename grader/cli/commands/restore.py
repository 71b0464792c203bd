"""`grader restore`"""

import os
import shlex
from pathlib import Path

import click

from grader.cli.records_shell import refusing


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Even if there is data already, which is set aside.")
def command(file: Path, replace: bool) -> None:
    """Bring an installation back from a backup.

    It goes into the folder GRADER_DATA, and the database GRADER_DATABASE_URL if that is set. Stop
    the service first.
    """
    from grader.course.backup.restoring import restore
    from grader.course.service import default_folder

    folder, url = default_folder().resolve(), os.environ.get("GRADER_DATABASE_URL")
    with refusing():
        done = restore(file, folder, replace=replace, database_url=url)
    click.echo(f"Restored the backup of {done.created_at:%Y-%m-%d %H:%M %Z} into {folder}.")
    if done.replaced:
        click.echo(f"What it replaced is in {done.replaced}. Delete that when you are sure.")
    folders = [word for each in done.own_folders for word in ("--exercises", str(each))]
    click.echo(f"Start the service with: {shlex.join(['grader', 'serve', *folders])}")
