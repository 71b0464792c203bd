"""Run code on whatever CPU time is left over. Waiting for a core costs it no marks."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
from grader.sandbox.replies import Reply
from grader.sandbox.session import Session, Sources

NICENESS = 15
_DEFAULT_LIMITS = Limits()


class LowPriority(Sandbox):
    """Another sandbox's fork servers, whose children give way to all other processes."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        self._sandbox = sandbox

    def session(
        self,
        sources: Sources,
        function: str,
        limits: Limits = _DEFAULT_LIMITS,
        libraries: Sequence[str] = (),
    ) -> Session:
        return _Session(self._sandbox.server(libraries), sources, function, limits)


class _Session(Session):
    def _exchange(self, *arguments: Any, **options: Any) -> list[Reply]:
        assert self._child is not None
        with suppress(OSError):  # it has gone, which the exchange will report
            os.setpriority(os.PRIO_PROCESS, self._child.pid, NICENESS)
        return super()._exchange(*arguments, **options)
