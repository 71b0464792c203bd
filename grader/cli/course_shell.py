"""What the commands for courses and accounts share: a transaction, and printed links."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from grader.cli.app import Refusal

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from grader.course.links import Issued

url_option = click.option(
    "--url",
    default="http://127.0.0.1:8000",
    envvar="GRADER_URL",
    show_default=True,
    show_envvar=True,
    help="Where the service is reached, for the links.",
)


@contextmanager
def transaction() -> Iterator["Session"]:
    from grader.course.errors import NotFound, Refused
    from grader.course.service import Service

    try:
        with Service() as service, service.session.begin() as db:
            yield db
    except (Refused, NotFound, OSError) as error:
        raise Refusal(str(error)) from error


def link_url(url: str, token: str) -> str:
    return f"{url.rstrip('/')}/password/{token}"


def echo_link(url: str, issued: "Issued | None") -> None:
    if issued:
        until = f"{issued.expires_at:%Y-%m-%d %H:%M %Z}"
        click.echo(f"This link sets the password of {issued.user.email}, once, until {until}:")
        click.echo(f"  {link_url(url, issued.token)}")
