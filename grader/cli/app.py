"""The `grader` group: find commands, and turn known failures into short messages."""

import importlib
import pkgutil
from typing import Any

import click

from grader.cli import commands
from grader.judge.errors import ContentError, UnknownId
from grader.sandbox.errors import SandboxError


class Refusal(click.ClickException):
    """The call was wrong, or cannot be carried out on this host."""

    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SandboxError, ContentError, UnknownId) as error:
            raise Refusal(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="grader")
def app() -> None:
    """Quizzes and auto-grading for machine-learning courses."""
