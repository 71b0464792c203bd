"""Failures of the sandbox itself. None of them is ever the student's fault."""


class SandboxError(Exception):
    """The sandbox broke during a job. Trying again may work."""


class CannotIsolate(SandboxError):
    """This host cannot confine code, so none is run. The message names the way out."""
