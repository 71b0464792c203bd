"""A confined child's life: load the submission, then answer calls until the channel closes."""

import io
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.sandbox import protocol
from grader.sandbox.child.confinement import CHANNEL
from grader.sandbox.child.loader.program import MissingFunction, Program
from grader.sandbox.child.plain import encode
from grader.sandbox.limits import MAX_OUTPUT_CHARS

_NO_MEMORY = protocol.frame(protocol.NO_MEMORY)  # made now: there may be no room later
_WARM_UP_SOURCE = """
import numpy as np
def warm(labels):
    return 1 - np.sum((np.unique(labels, return_counts=True)[1] / len(labels)) ** 2), labels
"""


class _Printer(io.TextIOBase):
    """Sends printed text on at once, so that it outlives a timeout, until its room is used."""

    encoding = "utf-8"

    def open_for(self, characters: int) -> None:
        self._room = characters
        # Once full, printing costs the student next to no time.
        vars(self)["write"] = self._forward if characters > 0 else len

    def _forward(self, text: str) -> int:
        if kept := text[: self._room]:
            _send(protocol.frame(protocol.OUTPUT, kept.encode(errors="replace")))
            self.open_for(self._room - len(kept))
        return len(text)


def run() -> None:
    printer = _Printer()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), printer, printer
    unread = bytearray()

    sources, function_name = _next_job(unread)
    program = Program(sources)
    printer.open_for(MAX_OUTPUT_CHARS + 1)  # one more tells the caller that it was cut
    _send(_attempt(program, protocol.LOADED, program.load, function_name))
    while True:
        pickles, keep_output = _next_job(unread)
        printer.open_for(MAX_OUTPUT_CHARS + 1 if keep_output else 0)
        _send(_attempt(program, protocol.VALUE, _call, program, pickles))


def warm_up() -> None:
    """Fill Python's and NumPy's caches in the fork server, so that no child has to."""
    for top_level in ("", "table = {}\ntable[0] = warm([0])\n") * 4:
        program = Program({"warm_up.py": _WARM_UP_SOURCE + top_level})
        program.load("warm")
        for labels in ([0, 1, 1], ["a", "b"], [0.5]):
            _attempt(program, protocol.VALUE, _call, program, [pickle.dumps(np.array(labels), 4)])
        program.unload()


def _call(program: Program, pickles: list[bytes]) -> Any:
    return program.function(*map(pickle.loads, pickles))


def _attempt(program: Program, success: bytes, step: Callable[..., Any], *arguments: Any) -> bytes:
    try:
        value = step(*arguments)
        try:
            return protocol.frame(success, encode(value))
        except (RecursionError, ValueError):
            return _fault("bad-reply", "The returned value is too large, or nested too deeply.")
    except MemoryError:
        return _NO_MEMORY
    except MissingFunction as error:
        return _fault("missing", str(error))
    except BaseException as error:
        return _describe(program, error)


def _describe(program: Program, error: BaseException) -> bytes:
    frames = program.own_lines(error)
    if isinstance(error, SystemExit):
        return _fault(
            "exit", "The code ended the program instead of returning a value.", "", frames
        )
    if isinstance(error, SyntaxError):
        return _fault("syntax", str(error.msg), type(error).__name__, frames)
    return _fault("exception", str(error)[:1000], type(error).__name__, frames)


def _fault(kind: str, message: str, exception: str = "", frames: Any = ()) -> bytes:
    return protocol.frame(protocol.FAULT, encode([kind, message, exception, frames]))


def _next_job(unread: bytearray) -> Any:
    _fill(unread, protocol.HEADER.size)
    end = protocol.HEADER.size + protocol.HEADER.unpack_from(unread)[1]
    _fill(unread, end)
    job = pickle.loads(unread[protocol.HEADER.size : end])
    del unread[:end]
    return job


def _fill(unread: bytearray, size: int) -> None:
    while len(unread) < size:
        data = os.read(CHANNEL, 1 << 16)
        if not data:
            os._exit(0)
        unread += data


def _send(message: bytes) -> None:
    while message:
        message = message[os.write(CHANNEL, message) :]
