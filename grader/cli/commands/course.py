"""`grader course`"""

import click

from grader.cli.course_shell import echo_link, transaction, url_option


@click.group("course")
def command() -> None:
    """Create courses."""


@command.command()
@click.argument("slug")
@click.option("--title", help="By default, the slug.")
@click.option("--zone", default="UTC", show_default=True, help="Such as Europe/Paris.")
@click.option("--instructor", metavar="EMAIL", help="By default, the first administrator.")
@click.option("--name", help="The instructor's name, if they have no account yet.")
@url_option
def create(
    slug: str, title: str | None, zone: str, instructor: str | None, name: str | None, url: str
) -> None:
    """Create a course. SLUG is its short name, such as ml-101."""
    from grader.course import administration, courses, links
    from grader.course.models.people import User

    with transaction() as db:
        course = courses.create_course(db, slug, title or slug, zone)
        teacher: User | None
        issued = None
        if instructor:
            teacher = administration.appoint(db, course, name or instructor, instructor)
            issued = links.invite_if_new(db, teacher, None)
        else:
            teacher = administration.staff_untaught_courses(db)
    click.echo(f"Created {course.slug}, in the time zone {course.zone_name}.")
    if teacher:
        click.echo(f"Its instructor is {teacher.email}.")
    else:
        click.echo("Its instructor will be the first administrator, whom `grader serve` sets up.")
    echo_link(url, issued)
