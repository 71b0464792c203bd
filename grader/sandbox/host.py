"""The sandbox's front door: warm fork servers, proven before their first job."""

import threading
from collections.abc import Sequence
from typing import Self

from grader.sandbox.forkserver import ForkServer
from grader.sandbox.limits import Limits
from grader.sandbox.selftest import prove_confinement
from grader.sandbox.session import Session, Sources

_DEFAULT_LIMITS = Limits()


class Sandbox:
    """Safe to share between threads. Make one in each process, after any fork."""

    def __init__(self, head_start: ForkServer | None = None) -> None:
        """`head_start` is a fork server for the standard libraries that is already warming up."""
        self._head_start = head_start
        self._servers: dict[tuple[str, ...], ForkServer] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def session(
        self,
        sources: Sources,
        function: str,
        limits: Limits = _DEFAULT_LIMITS,
        libraries: Sequence[str] = (),
    ) -> Session:
        return Session(self.server(libraries), sources, function, limits)

    def server(self, libraries: Sequence[str] = ()) -> ForkServer:
        """The fork server with these extra libraries, started if need be. Raises CannotIsolate."""
        key = tuple(sorted(libraries))
        with self._lock:
            if key in self._servers and not self._servers[key].running:
                self._servers.pop(key).close()
            if key not in self._servers:
                self._servers[key] = self._start(key)
            return self._servers[key]

    def close(self) -> None:
        with self._lock:
            for server in filter(None, [self._head_start, *self._servers.values()]):
                server.close()
            self._head_start = None
            self._servers.clear()

    def _start(self, libraries: tuple[str, ...]) -> ForkServer:
        if self._head_start and not libraries:
            server, self._head_start = self._head_start, None
        else:
            server = ForkServer(libraries)
        try:
            prove_confinement(server)
        except BaseException:
            server.close()
            raise
        return server
