"""Turn a freshly forked process into one that can only compute and use its channel.

The filter is an allowlist. Anything else, including all that opens or examines a file, makes a
socket or a process, or sends a signal, fails with an error. Root is bound by it like anyone else.
"""

import ctypes
import errno
import os
import resource
import signal
from pathlib import Path

import pyseccomp

CHANNEL = 3
MAX_DESCRIPTORS = 64

# No close: the caller takes the end of the channel to mean the end of the child.
# No madvise: it lets root poison pages that the fork server shares with every child.
_ALLOWED_CALLS = (
    *("read", "write"),
    *("brk", "mmap", "mremap", "munmap"),
    *("clock_gettime", "clock_getres", "gettimeofday", "clock_nanosleep", "nanosleep"),
    *("rt_sigprocmask", "rt_sigreturn", "restart_syscall", "sched_yield"),
    *("getpid", "gettid", "exit", "exit_group"),
)
# These say "no such file", which students' code is far more often ready for than "not permitted".
_FILE_CALLS = ("open", "openat", "stat", "lstat", "newfstatat", "statx")
_FUTEX_PRIVATE = 128
# The caller enforces the real limit. This one ends a child whose caller has been suspended.
_BACKSTOP_CPU_SECONDS = 600

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_INSTRUCTION_BYTES = 8


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Confinement:
    """Prepared once in the fork server, so that each child has only system calls to make."""

    def __init__(self) -> None:
        instructions = _compile_filter()
        self._program = _FilterProgram(len(instructions) // _INSTRUCTION_BYTES, instructions)
        self._prctl = ctypes.PyDLL(None, use_errno=True).prctl
        self._prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
        self._server_pid = os.getpid()
        mapped_pages = int(Path("/proc/self/statm").read_text().split()[0])
        self._mapped_bytes = mapped_pages * resource.getpagesize()

    def enter(self, memory_bytes: int) -> None:
        os.closerange(CHANNEL + 1, MAX_DESCRIPTORS)
        _lower(resource.RLIMIT_AS, self._mapped_bytes + memory_bytes)
        _lower(resource.RLIMIT_CPU, _BACKSTOP_CPU_SECONDS)
        for kind in (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC):
            _lower(kind, 0)
        self._set("undumpable", _PR_SET_DUMPABLE, 0)
        self._set("die with parent", _PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != self._server_pid:  # it died just before the tie was made
            os._exit(0)
        self._set("no new privileges", _PR_SET_NO_NEW_PRIVS, 1)
        self._set("seccomp", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._program))

    def _set(self, name: str, option: int, first: int, second: int = 0) -> None:
        if self._prctl(option, first, second, 0, 0) != 0:
            raise OSError(f"prctl ({name}) failed: {os.strerror(ctypes.get_errno())}")


def _lower(kind: int, limit: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        limit = min(limit, ceiling)
    resource.setrlimit(kind, (limit, limit))


def _compile_filter() -> bytes:
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    # Calls through another architecture's table (x32, i386) would have other numbers.
    rules.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED_CALLS:
        rules.add_rule(pyseccomp.ALLOW, name)
    for name in _FILE_CALLS:
        rules.add_rule(pyseccomp.ERRNO(errno.ENOENT), name)
    # A shared futex on a library's page would let two children talk.
    private = pyseccomp.Arg(1, pyseccomp.MASKED_EQ, _FUTEX_PRIVATE, _FUTEX_PRIVATE)
    rules.add_rule(pyseccomp.ALLOW, "futex", private)
    with os.fdopen(os.memfd_create("filter"), "w+b") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
