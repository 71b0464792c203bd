"""The command line. Each command is a module in `commands`, imported only when it is used."""

import gc
import importlib
import os
import sys
from contextlib import suppress


def main() -> None:
    # BLAS threads only slow arrays of this size, and make the process unsafe to fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    head_start = None
    if sys.argv[1:2] == ["grade"]:
        gc.disable()  # imports make many objects and next to no garbage
        # The fork server loads NumPy on one core while this process loads the rest on another.
        from grader.sandbox.errors import CannotIsolate
        from grader.sandbox.forkserver import ForkServer

        with suppress(CannotIsolate):  # raised again, and reported, at the first job
            head_start = ForkServer()
        importlib.import_module("grader.cli.commands.grade")
        gc.freeze()
        gc.enable()

    from grader.cli.app import app

    app(obj=head_start)
