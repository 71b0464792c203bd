"""`grader gradebook`"""

import click

from grader.cli.records_shell import refusing


@click.command("gradebook")
@click.argument("slug")
@click.option("--items", is_flag=True, help="A column for each exercise and quiz.")
def command(slug: str, items: bool) -> None:
    """Print a course's marks as CSV.

    There is a row for each enrolled student, and a column for each assignment.
    """
    from grader.course.backup.serving import own_folders_of
    from grader.course.contents import contents_of
    from grader.course.courses import course_by_slug
    from grader.course.gradebook import Gradebook, cautions
    from grader.course.service import Service, default_folder

    titles_in = [each for each in own_folders_of(default_folder()) if each.is_dir()]
    with refusing(), Service(own_folders=titles_in) as service, service.session() as db:
        course = course_by_slug(db, slug)
        table = Gradebook(db, course, contents_of(service.catalog), by_item=items).csv()
        notes = cautions(db, course)
    click.echo(table.encode(), nl=False)  # as UTF-8, whatever the locale
    for note in notes:
        click.echo(note, err=True)
