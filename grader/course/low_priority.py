"""Run code on whatever CPU time is left over. Waiting for a core costs it no marks."""

from collections.abc import Sequence

from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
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
        return Session(self._sandbox.server(libraries), sources, function, limits, NICENESS)
