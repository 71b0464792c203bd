"""One confined child, seen from outside: bytes in, messages out, against the clock."""

import os
import select
import signal
import socket
from contextlib import suppress

from grader.sandbox import protocol
from grader.sandbox.clock import TICK_SECONDS, ChildClock, resident_kb
from grader.sandbox.errors import SandboxError
from grader.sandbox.forkserver import PATIENCE_SECONDS, ForkServer
from grader.sandbox.limits import MAX_REPLY_BYTES, WALL_FACTOR
from grader.sandbox.replies import BadReply, Fault, FaultKind

_READ_BYTES = 1 << 16
# A confined child cannot send a signal, so any other one came from outside: the kernel's
# out-of-memory killer, an operator, or the death of the fork server.
_OWN_DOING = {0, signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGTRAP}
_OWN_DOING |= {signal.SIGABRT, signal.SIGSYS}


class ChildLost(Exception):
    """The child is of no further use, through its own doing."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def out_of_memory(memory_mb: int) -> Fault:
    return Fault(FaultKind.MEMORY, f"The code ran out of memory: the limit is {memory_mb} MB.")


class ChildProcess:
    def __init__(self, server: ForkServer, memory_mb: int) -> None:
        self._server = server
        self._memory_mb = memory_mb
        self._channel = server.fork(memory_mb << 20)
        self._unsent = memoryview(b"")
        self._received = bytearray()
        self._cpu_limit = 0.0
        self.reply_bytes = 0  # since `begin`
        self.pid = self._await_hello()
        self._poll = select.poll()
        self._poll.register(self._channel, select.POLLIN)
        self.clock = ChildClock(self.pid)

    def begin(self, messages: bytes, cpu_seconds: float) -> None:
        """Start the clock and send work. What does not fit in the socket goes during `receive`."""
        self._cpu_limit, self.reply_bytes = cpu_seconds, 0
        self.clock.restart()
        self._unsent = memoryview(messages)
        self._send_some()

    def receive(self) -> tuple[bytes, bytes]:
        """The next message's kind and body. Raises ChildLost or BadReply."""
        while (message := self._take_message()) is None:
            self._poll.modify(self._channel, select.POLLIN | select.POLLOUT * bool(self._unsent))
            for _, events in self._poll.poll(TICK_SECONDS * 1000):
                if events & select.POLLOUT:
                    self._send_some()
                if events & ~select.POLLOUT:
                    self._receive_some()
            if self.clock.tick():
                self.check_time()
        return message

    def check_time(self) -> None:
        cpu, limit = self.clock.cpu_seconds, self._cpu_limit
        if cpu > limit:
            # A list that grows without end may meet either limit first, depending on the host.
            grown_mb = (resident_kb(self.pid) - resident_kb(self._server.pid)) / 1024
            if grown_mb > self._memory_mb / 4:
                message = f"The code had filled {grown_mb:.0f} MB of memory when its time ran out."
                raise ChildLost(Fault(FaultKind.MEMORY, message))
            message = f"The code did not finish within {limit:g} s of CPU time."
            raise ChildLost(Fault(FaultKind.TIMEOUT, message))
        if cpu + self.clock.slept_seconds > WALL_FACTOR * limit:
            message = f"The code was still sleeping or waiting after {WALL_FACTOR * limit:g} s."
            raise ChildLost(Fault(FaultKind.TIMEOUT, message))

    def give_way(self, niceness: int) -> None:
        with suppress(OSError):  # it has gone, which reading will tell
            os.setpriority(os.PRIO_PROCESS, self.pid, niceness)

    def close(self) -> None:
        self._server.release(self.pid)
        self._channel.close()

    def _await_hello(self) -> int:
        try:
            self._channel.settimeout(PATIENCE_SECONDS)
            body = self._channel.recv(_READ_BYTES)[protocol.HEADER.size :]
            self._channel.setblocking(False)
        except OSError:
            body = b""
        if body.isdigit():
            return int(body)
        self._channel.close()
        raise SandboxError(body.decode() or "The fork server gave no child.")

    def _send_some(self) -> None:
        try:
            sent = self._channel.send(self._unsent, socket.MSG_NOSIGNAL)
        except BlockingIOError:
            return
        except OSError:  # the child has ended, and reading will tell how
            sent = len(self._unsent)
        self._unsent = self._unsent[sent:]

    def _receive_some(self) -> None:
        try:
            data = self._channel.recv(_READ_BYTES)
        except ConnectionError:
            data = b""
        if not data:
            raise self._ending()
        self._received += data

    def _ending(self) -> Exception:
        fatal = self._server.fatal_signal(self.pid)
        if fatal not in _OWN_DOING:
            return SandboxError(f"A child was killed from outside, by signal {fatal}.")
        how = "crashed the Python interpreter" if fatal else "ended the program"
        return ChildLost(Fault(FaultKind.EXIT, f"The code {how} instead of returning a value."))

    def _take_message(self) -> tuple[bytes, bytes] | None:
        if len(self._received) < protocol.HEADER.size:
            return None
        kind, size = protocol.HEADER.unpack_from(self._received)
        if self.reply_bytes + size > MAX_REPLY_BYTES:
            raise BadReply(f"The returned values take more than {MAX_REPLY_BYTES >> 20} MB.")
        end = protocol.HEADER.size + size
        if len(self._received) < end:
            return None
        body = bytes(self._received[protocol.HEADER.size : end])
        del self._received[:end]
        self.reply_bytes += size * (kind != protocol.OUTPUT)
        return kind, body
