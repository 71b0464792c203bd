"""What a submission cannot do. Every target is made by the test itself."""

import os
import socket
import sys
import textwrap

import pytest

from grader.sandbox.host import Sandbox
from grader.sandbox.selftest import try_escapes
from grader.sandbox.session import pack_call

# Goes round Python's own modules, to show that it is the kernel that refuses.
PRELUDE = """
import ctypes, gc, os, resource, signal, socket, sys
libc = ctypes.CDLL(None, use_errno=True)
def checked(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "refused")
"""


def attempt(sandbox, body, *arguments):
    source = f"{PRELUDE}\ndef f(*given):\n{textwrap.indent(textwrap.dedent(body), '    ')}"
    with sandbox.session({"attempt.py": source}, "f") as session:
        (reply,) = session.call([pack_call(arguments)])
    return reply


def assert_denied(reply):
    assert reply.fault.exception in ("PermissionError", "FileNotFoundError")


@pytest.mark.parametrize(
    "body",
    [
        "return open(given[0]).read()",
        "open(given[0], 'w').write('changed')",
        "open(given[0] + '.new', 'w')",
        "return os.stat(given[0])",
        "return os.listdir(os.path.dirname(given[0]))",
        "os.remove(given[0])",
        "os.truncate(given[0], 0)",
        "checked(libc.open(given[0].encode(), 0))",
        "import numpy; return numpy.fromfile(given[0])",
    ],
)
def test_files_are_out_of_reach(sandbox, tmp_path, body):
    secret = tmp_path / "secret.txt"
    secret.write_text("the answers")
    assert_denied(attempt(sandbox, body, str(secret)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the answers"]


def test_a_listener_is_never_reached(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert_denied(attempt(sandbox, "socket.socket().connect(given)", *listener.getsockname()))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    "body",
    [
        "os.fork()",
        "os.execv(given[0], [given[0], '-c', ''])",
        "checked(libc.vfork())",
        "os.kill(given[1], signal.SIGKILL)",
        "checked(libc.prctl(1, 0, 0, 0, 0))",
        "checked(libc.prctl(4, 1, 0, 0, 0))",
        "checked(libc.setrlimit(resource.RLIMIT_AS, (ctypes.c_long * 2)(-1, -1)))",
        "checked(libc.ptrace(16, given[1], 0, 0))",
        "os.setsid()",
        "os.close(3)",
    ],
)
def test_processes_and_limits_are_out_of_reach(sandbox, body):
    server = sandbox.server()
    assert_denied(attempt(sandbox, body, sys.executable, server.pid))
    assert server.running


def test_no_thread_starts(sandbox):
    reply = attempt(sandbox, "import _thread; _thread.start_new_thread(print, ())")
    assert reply.fault.exception == "RuntimeError"


def test_only_the_channel_and_null_streams_are_open(sandbox):
    body = """
        def is_open(descriptor):
            return libc.write(descriptor, b"", 0) == 0 or libc.read(descriptor, b"", 0) == 0
        return [each for each in range(1024) if is_open(each)], os.read(0, 9).decode()
    """
    assert attempt(sandbox, body).value == [[0, 1, 2, 3], ""]


def test_a_marker_planted_in_the_caller_is_nowhere_in_the_child(tmp_path, monkeypatch):
    marker = "planted-" + os.urandom(8).hex()
    (tmp_path / "marker.txt").write_text(marker)
    monkeypatch.setenv("SECRET_MARKER", marker)
    monkeypatch.chdir(tmp_path)
    search = """
        wanted, places = given[0][::-1], []
        frame = sys._getframe(1)
        while frame:
            places += [frame.f_locals, frame.f_globals]
            frame = frame.f_back
        gc.unfreeze()
        places += [vars(module) for module in sys.modules.values()] + gc.get_objects()
        texts = [each for each in gc.get_referents(*places) if type(each) is str]
        texts += [*os.environ.values(), *sys.argv, *sys.orig_argv]
        try:
            texts.append(open("marker.txt").read())
        except OSError:
            pass
        judge = [name for name in sys.modules if "judge" in name or "content" in name]
        return [text for text in texts if wanted in text and text is not wanted], judge
    """
    with Sandbox() as fresh:
        attempt(fresh, "return given", marker)  # an earlier student's job
        assert attempt(fresh, search, marker[::-1]).value == [[], []]
        # The search does work: it finds a marker that is there.
        planted = "global kept; kept = given[0][::-1] + '!'\n" + textwrap.dedent(search)
        assert attempt(fresh, planted, marker[::-1]).value[0]


def test_one_child_leaves_nothing_for_the_next(sandbox):
    attempt(sandbox, "import math; math.pi = 3")
    assert attempt(sandbox, "import math; return math.pi > 3").value is True


def test_the_self_test_sees_every_escape_denied(sandbox):
    denied = try_escapes(sandbox.server())
    assert len(denied) == 8
    assert all(denied.values())
