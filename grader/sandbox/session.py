"""Load one submission in a confined child and call its function."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from grader.sandbox import protocol
from grader.sandbox.forkserver import ForkServer
from grader.sandbox.limits import (
    MAX_OUTPUT_CHARS,
    MAX_SOURCE_BYTES,
    MAX_SOURCES,
    WALL_FACTOR,
    Limits,
)
from grader.sandbox.process import ChildLost, ChildProcess, out_of_memory
from grader.sandbox.replies import (
    BadReply,
    Fault,
    FaultKind,
    Reply,
    decode_fault,
    decode_notes,
    decode_value,
    printable,
)

Sources = Mapping[str, str]
"""A submission: Python source by file name, such as {"hw1.py": "def gini(labels): ..."}."""

_CUT_MARK = "\n[output cut]"
_MAX_OUTPUT_BYTES = 5 * MAX_OUTPUT_CHARS + 100  # four bytes a character, and one a message


def pack_call(arguments: Sequence[Any], *, keep_output: bool = True) -> bytes:
    """Encode a call once, to be sent to any number of sessions."""
    # One pickle each, so that no two arguments share memory. Protocol 4 gives writable arrays.
    pickles = [pickle.dumps(argument, 4) for argument in arguments]
    return protocol.frame(protocol.CALL, pickle.dumps((pickles, keep_output), 4))


def refusal(sources: Sources) -> str | None:
    """Why these sources will not be run at all, if there is a reason."""
    size = sum(len(text.encode(errors="replace")) for text in sources.values())
    if size > MAX_SOURCE_BYTES:
        return f"The code is {size / 1024:,.0f} KB long; the limit is {MAX_SOURCE_BYTES >> 10} KB."
    if len(sources) > MAX_SOURCES:
        return f"The submission has {len(sources)} files of code; the limit is {MAX_SOURCES}."
    if any("\0" in text for text in sources.values()):
        return "The file holds binary data, not Python source. Hand in the code as plain text."
    if not any(text.strip() for text in sources.values()):
        return "The submission is empty: it holds no code."
    return None


class Session:
    """A child that is lost to a timeout, an exit or its memory limit is replaced at the next call.

    Raises SandboxError, never a fault, for trouble that the submission did not cause.
    """

    def __init__(
        self, server: ForkServer, sources: Sources, function: str, limits: Limits, niceness: int = 0
    ) -> None:
        self._server = server
        self._sources = dict(sources)
        self._function = function
        self._limits = limits
        self._niceness = niceness
        self._child: ChildProcess | None = None
        self._sealed = False
        self._output = bytearray()
        # What the submission has used so far, in every child.
        self.cpu_seconds = 0.0
        self.slept_seconds = 0.0
        self.reply_bytes = 0

    @property
    def spent_seconds(self) -> float:
        """For budgets: CPU time, and sleep at the rate at which the wall limit allows it."""
        return self.cpu_seconds + self.slept_seconds / WALL_FACTOR

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self) -> Reply:
        """Run the source in a fresh child. The reply's value is the loader's notes."""
        self.close()
        if reason := refusal(self._sources):
            return Reply((), Fault(FaultKind.UNREADABLE, reason))
        self._child = ChildProcess(self._server, self._limits.memory_mb)
        if self._niceness:
            self._child.give_way(self._niceness)
        job = protocol.frame(protocol.LOAD, pickle.dumps((self._sources, self._function)))
        (reply,) = self._exchange(job, 1, self._limits.cpu_seconds, protocol.LOADED, decode_notes)
        if reply.fault:
            self.close()
            return Reply((), reply.fault, reply.output)
        return reply

    def call(self, calls: Sequence[bytes], cpu_seconds: float | None = None) -> list[Reply]:
        """Make packed calls under one time limit. The list ends early if the child is lost."""
        if self._child is None and (fault := self.load().fault):
            return [Reply(fault=fault)]
        limit = cpu_seconds or self._limits.cpu_seconds
        return self._exchange(b"".join(calls), len(calls), limit, protocol.VALUE, decode_value)

    def seal(self) -> None:
        """Call before sending a secret. From then on no printed text or message gets out."""
        self._sealed = True

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
            self._child = None

    def _exchange(
        self,
        messages: bytes,
        count: int,
        cpu_seconds: float,
        success: bytes,
        decode: Callable[[bytes], Any],
    ) -> list[Reply]:
        child = self._child
        assert child is not None
        replies: list[Reply] = []
        lost = None
        child.begin(messages, cpu_seconds)
        try:
            while len(replies) < count:
                kind, body = self._next_result(child)
                if len(replies) == count - 1:
                    child.check_time()
                if kind == success:
                    replies.append(self._reply(decode(body), None))
                elif kind == protocol.FAULT:
                    replies.append(self._reply(None, decode_fault(body)))
                elif kind == protocol.NO_MEMORY:
                    raise ChildLost(out_of_memory(self._limits.memory_mb))
                else:
                    raise BadReply("The reply could not be read.")
        except ChildLost as error:
            lost = error.fault
        except BadReply as error:
            lost = Fault(FaultKind.BAD_REPLY, str(error))
        self.cpu_seconds += child.clock.cpu_seconds
        self.slept_seconds += child.clock.slept_seconds
        self.reply_bytes += child.reply_bytes
        if lost:
            replies.append(self._reply(None, lost))
            self.close()
        return replies

    def _next_result(self, child: ChildProcess) -> tuple[bytes, bytes]:
        allowance = _MAX_OUTPUT_BYTES
        while True:
            kind, body = child.receive()
            if kind != protocol.OUTPUT:
                return kind, body
            allowance -= len(body) + 1
            if allowance < 0:  # the child's own streams stop sooner, so these are forged
                raise BadReply("The reply could not be read.")
            self._output += body

    def _reply(self, value: Any, fault: Fault | None) -> Reply:
        output, self._output = self._output.decode(errors="replace"), bytearray()
        if self._sealed:
            return Reply(value, fault and Fault(fault.kind))
        if len(output) > MAX_OUTPUT_CHARS:
            output = output[:MAX_OUTPUT_CHARS] + _CUT_MARK
        return Reply(value, fault, output and printable(output))
