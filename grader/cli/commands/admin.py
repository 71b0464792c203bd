"""`grader admin`"""

import click

from grader.cli.course_shell import echo_link, transaction, url_option


@click.group("admin")
def command() -> None:
    """Add an administrator, or get back into an account."""


@command.command()
@click.argument("email")
@click.option("--name", help="For someone who has no account yet.")
@url_option
def add(email: str, name: str | None, url: str) -> None:
    """Make the owner of EMAIL an administrator, with a link to a new password."""
    from grader.course import administration, links

    with transaction() as db:
        admin = administration.grant(db, name or email, email, admin=True)
        issued = links.invite_if_new(db, admin, None)
    click.echo(f"{admin.email} is an administrator.")
    echo_link(url, issued)


@command.command()
@click.argument("email")
@url_option
def link(email: str, url: str) -> None:
    """Print a link that sets the password of any account, an administrator's too."""
    from grader.course import administration, links

    with transaction() as db:
        user = administration.account(db, email)
        issued = links.issue(db, user, links.purpose_for(user), None)
    echo_link(url, issued)
