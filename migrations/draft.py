"""Draft a migration from what the models have and the migrations lack. Read it before committing.

python -m migrations.draft REVISION "What it adds."
"""

import tempfile
from pathlib import Path

import click
from alembic import command

from grader.course.database import alembic_config
from grader.course.service import Service


@click.command()
@click.argument("revision")
@click.argument("message")
def draft(revision: str, message: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder)) as service,
        service.engine.connect() as connection,
    ):
        config = alembic_config(connection)
        config.set_main_option("file_template", "%%(rev)s")
        command.revision(config, message, autogenerate=True, rev_id=revision)


if __name__ == "__main__":
    draft()
