"""`grader roster`"""

import sys
from functools import partial
from typing import BinaryIO

import click

from grader.cli.course_shell import link_url, transaction, url_option
from grader.report.text import one_line


@click.group("roster")
def command() -> None:
    """Import and invite a course's students."""


@command.command("import")
@click.argument("slug")
@click.argument("file", type=click.File("rb"))
@click.option("--preview", is_flag=True, help="Show each row's fate, and change nothing.")
@click.option("--sync", is_flag=True, help="Drop students not in FILE, and restore those in it.")
@click.option("--domain", default="", help="Give rows with no email the address login@DOMAIN.")
@click.option("--encoding", help="If FILE is not UTF-8, UTF-16 or Windows-1252.")
def import_(
    slug: str, file: BinaryIO, preview: bool, sync: bool, domain: str, encoding: str | None
) -> None:
    """Add the students in FILE to a course. Importing again adds no duplicates.

    FILE is a CSV table of name, email, id and section, or an export from Canvas or Moodle. The exit
    status is 1 if some rows were left out, and 2 if nothing could be imported.
    """
    from grader.course import courses, roster
    from grader.lms.roster import MAX_BYTES, read_roster

    with transaction() as db:
        course = courses.course_by_slug(db, slug)
        read = read_roster(file.read(MAX_BYTES + 1), domain=domain, encoding=encoding)
        run = roster.Import if preview else roster.import_roster
        done = run(db, course, None, read.entries, sync=sync)
    for note in read.notes:
        click.echo(one_line(note), err=True)
    for step in done.steps:
        entry = step.entry
        if preview:
            cells = step.action, entry.name, entry.email, entry.student_id, entry.section
            click.echo("\t".join(map(one_line, cells)))
        if step.note:
            where = f"Line {entry.line}, {entry.name}" if entry.line else entry.name
            click.echo(one_line(f"{where} ({step.action}): {step.note}"), err=True)
    click.echo(f"{'Preview' if preview else 'Imported'}: {done.summary}.")
    sys.exit(1 if done.counts[roster.Action.LEAVE_OUT] else 0)


@command.command()
@click.argument("slug")
@click.option("--again", is_flag=True, help="Also for those whose earlier link still works.")
@url_option
def invite(slug: str, again: bool, url: str) -> None:
    """Print invitation links as CSV, for a mail merge."""
    from grader.course import courses, links

    with transaction() as db:
        course = courses.course_by_slug(db, slug)
        issued = links.invite_all(db, course, None, again=again)
        table = links.mail_merge(db, course, issued, partial(link_url, url))
    click.echo(table, nl=False)
