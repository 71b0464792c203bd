"""Prove, in a real child, that the confinement holds on this host."""

from contextlib import closing

from grader.sandbox.clock import process_state
from grader.sandbox.errors import CannotIsolate, SandboxError
from grader.sandbox.forkserver import ForkServer
from grader.sandbox.limits import Limits
from grader.sandbox.process import ChildProcess
from grader.sandbox.session import Session, pack_call

# Each attempt is harmless where it succeeds.
_PROBE = """
import os, resource, socket
from errno import ENOENT, EPERM

def fork():
    if os.fork() == 0:
        os._exit(0)

def attempts(parent):
    denied = {}
    for name, attempt in {
        "open a file": lambda: os.open("/", os.O_RDONLY),
        "examine a file": lambda: os.stat("/"),
        "make a socket": socket.socket,
        "start a process": fork,
        "run a program": lambda: os.execv("/", ["/"]),
        "signal its parent": lambda: os.kill(parent, 0),
        "change a limit": lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
        "pass its memory limit": lambda: bytes(1 << 30),
    }.items():
        try:
            attempt()
        except (OSError, ValueError, MemoryError) as error:
            denied[name] = getattr(error, "errno", EPERM) in (EPERM, ENOENT)
        else:
            denied[name] = False
    return denied
"""
_WAY_OUT = (
    "It needs Linux with seccomp filters (CONFIG_SECCOMP_FILTER), libseccomp (the package "
    "libseccomp2 or libseccomp), and no container rule or emulator that blocks them."
)


def try_escapes(server: ForkServer) -> dict[str, bool]:
    """For each thing that a submission must not be able to do, whether it was denied."""
    try:
        with Session(server, {"probe.py": _PROBE}, "attempts", Limits(cpu_seconds=10)) as session:
            (reply,) = session.call([pack_call([server.pid])])
    except SandboxError as error:
        cause = server.last_words() or str(error)
        absent = cause.startswith("ModuleNotFoundError")
        way_out = "Install it where grader is installed." if absent else _WAY_OUT
        raise CannotIsolate(f"The sandbox cannot start: {cause.rstrip('.')}. {way_out}") from error
    if reply.fault:
        raise CannotIsolate(f"The sandbox's self-test failed: {reply.fault.message} {_WAY_OUT}")
    denied: dict[str, bool] = reply.value
    return denied


def prove_confinement(server: ForkServer) -> None:
    if allowed := [name for name, denied in try_escapes(server).items() if not denied]:
        raise CannotIsolate(f"On this host a submission could {', '.join(allowed)}. {_WAY_OUT}")


def sees_children(server: ForkServer) -> bool:
    """Whether /proc shows a child's state, which tells sleeping from waiting for a core."""
    with closing(ChildProcess(server, Limits().memory_mb)) as child:
        return process_state(child.pid) is not None
