"""`grader backup`"""

import os
from pathlib import Path

import click

from grader.cli import options
from grader.cli.app import Refusal
from grader.cli.records_shell import refusing


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path), default=".")
@options.own_folders
def command(file: Path, own_folders: tuple[Path, ...]) -> None:
    """Save the whole installation in one file.

    The service can go on running. If FILE is a folder, as by default, the backup gets a dated name
    there. It includes the exercise folders that were last served, unless you name others.
    """
    from grader.course.backup.saving import default_name, save_backup
    from grader.course.backup.serving import own_folders_of
    from grader.course.service import default_folder

    target, folder = file / default_name() if file.is_dir() else file, default_folder()
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent} to put the backup in.")
    with refusing():
        folders = own_folders or own_folders_of(folder)
        save_backup(target, folder, folders, os.environ.get("GRADER_DATABASE_URL"))
    click.echo(target)
    for each in folders:
        click.echo(f"It includes the exercises in {each}.", err=True)
    click.echo("Keep it private: it holds students' work and the secret key.", err=True)
