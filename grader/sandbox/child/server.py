"""The fork server: load the libraries once, then fork a child for each request.

It ends when its control socket closes, as that does when the caller dies in any way, and the
kernel then kills its children. It reaps a child only when told to, so that until then the caller
can read the child's clock without the pid passing to another process.
"""

import ctypes
import gc
import os
import resource
import select
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from grader.sandbox import protocol
from grader.sandbox.child import libraries, runner
from grader.sandbox.child.confinement import CHANNEL, MAX_DESCRIPTORS, Confinement

_REAP_SECONDS = 0.05


def serve(extra_libraries: Sequence[str]) -> NoReturn:
    gc.disable()
    control = socket.socket(fileno=os.dup(0))
    libraries.preload(extra_libraries)
    confinement = Confinement()
    libraries.close_imports(extra_libraries)
    runner.warm_up()
    # The C library's fork skips Python's hooks, which would reseed `random` and rebuild locks
    # that this single thread never holds, copying many pages to do so.
    fork = ctypes.PyDLL(None).fork
    _detach()
    gc.freeze()  # a collection in a child would copy every page that holds an object

    dying: list[int] = []
    while True:
        dying = [pid for pid in dying if os.waitpid(pid, os.WNOHANG) == (0, 0)]
        if dying and not select.select([control], [], [], _REAP_SECONDS)[0]:
            continue
        message, descriptors, _, _ = socket.recv_fds(control, protocol.REQUEST.size, 1)
        if not message:
            os._exit(0)
        request, number = protocol.REQUEST.unpack(message)
        if request == protocol.FORK:
            if fork() == 0:
                _become_child(confinement, descriptors[0], number)
        elif request == protocol.STATUS:
            _report_ending(number, descriptors[0])
        else:
            os.kill(number, signal.SIGKILL)
            dying.append(number)
        for descriptor in descriptors:
            os.close(descriptor)


def _detach() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(null, standard)
    os.close(null)
    resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_DESCRIPTORS, MAX_DESCRIPTORS))


def _become_child(confinement: Confinement, channel: int, memory_bytes: int) -> NoReturn:
    try:
        os.dup2(channel, CHANNEL)
        try:
            confinement.enter(memory_bytes)
        except (OSError, ValueError) as error:
            os.write(CHANNEL, protocol.frame(protocol.HELLO, str(error).encode()))
        else:
            os.write(CHANNEL, protocol.frame(protocol.HELLO, b"%d" % os.getpid()))
            gc.enable()
            runner.run()
    finally:
        os._exit(0)


def _report_ending(pid: int, channel: int) -> None:
    ending = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert ending is not None
    with suppress(OSError):
        os.write(channel, bytes([0 if ending.si_code == os.CLD_EXITED else ending.si_status]))
