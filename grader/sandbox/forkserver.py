"""Start a fork server and send it requests. Safe to share between threads.

Imports are kept few: the CLI starts a fork server through this module before it loads the rest.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from grader.sandbox import protocol
from grader.sandbox.errors import CannotIsolate, SandboxError

PATIENCE_SECONDS = 120

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # Children would otherwise each resolve the same symbols, and copy the pages that hold them.
    "LD_BIND_NOW": "1",
}
_INTERPRETER_NEEDS = ("LD_LIBRARY_PATH", "PYTHONHOME")


class ForkServer:
    """Returns at once: requests wait in the socket while the server imports its libraries."""

    def __init__(self, libraries: Sequence[str] = ()) -> None:
        if not sys.platform.startswith("linux"):
            raise CannotIsolate(
                "Submissions are confined with seccomp, which only Linux has. Run grader on "
                "Linux, in WSL 2 on Windows, or in a Linux container or virtual machine on macOS."
            )
        # An empty entry is the working directory, which may hold students' files.
        path = [entry for entry in sys.path if entry.startswith("/")]
        start = (
            f"import sys; sys.path[:] = {path!r}; "
            f"from grader.sandbox.child.server import serve; serve({list(libraries)!r})"
        )
        needed = {name: os.environ[name] for name in _INTERPRETER_NEEDS if name in os.environ}
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", start],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=_ENVIRONMENT | needed,
                cwd="/",
                # Out of Ctrl+C's way. A session of its own would also be a scheduling group of its
                # own, in which a low priority would mean nothing.
                process_group=0,
            )

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def fork(self, memory_bytes: int) -> socket.socket:
        """Return the channel to a fresh child."""
        return self._ask(protocol.FORK, memory_bytes)

    def fatal_signal(self, pid: int) -> int:
        """The signal that ended a child, or 0 if it exited."""
        try:
            with self._ask(protocol.STATUS, pid) as channel:
                channel.settimeout(PATIENCE_SECONDS)
                return channel.recv(1)[0]
        except (OSError, IndexError) as error:
            raise SandboxError("The fork server stopped during a job.") from error

    def release(self, pid: int) -> None:
        """Kill and reap a child."""
        with suppress(OSError):  # a dead fork server has taken its children with it
            self._control.send(protocol.REQUEST.pack(protocol.RELEASE, pid))

    def last_words(self) -> str:
        """Stop the server, and return why it could not start, if it said."""
        assert self._process.stderr is not None
        self._process.kill()
        lines = self._process.stderr.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else ""

    def close(self) -> None:
        assert self._process.stderr is not None
        self._process.kill()
        self._process.wait()
        self._process.stderr.close()
        self._control.close()

    def _ask(self, request: bytes, number: int) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                message = protocol.REQUEST.pack(request, number)
                socket.send_fds(self._control, [message], [theirs.fileno()])
            except OSError as error:
                ours.close()
                raise SandboxError("The fork server has stopped.") from error
        return ours
