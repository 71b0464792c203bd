"""Starting, dying and being replaced."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from grader.sandbox.errors import CannotIsolate, SandboxError
from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
from grader.sandbox.session import pack_call
from tests.processes import children_of, eventually, is_gone

LOOP = {"loop.py": "def f():\n    while True: pass"}
SEVEN = {"seven.py": "def f():\n    return 7"}
CALL = [pack_call([])]


def python(script, **options):
    return subprocess.Popen([sys.executable, "-c", script], text=True, **options)


def test_nothing_outlives_a_killed_caller():
    script = f"""
from grader.sandbox.host import Sandbox
from grader.sandbox.limits import Limits
session = Sandbox().session({LOOP!r}, "f", Limits(cpu_seconds=100))
session.load()
print(flush=True)
session.call({CALL!r})
"""
    with python(script, stdout=subprocess.PIPE) as caller:
        caller.stdout.readline()
        (server,) = children_of(caller.pid)
        children = children_of(server)
        caller.kill()
    assert children
    assert eventually(lambda: all(map(is_gone, [server, *children])))


def test_finished_children_are_reaped():
    with Sandbox() as sandbox:
        for _ in range(20):
            with sandbox.session(SEVEN, "f") as session:
                session.call(CALL)
        server = sandbox.server().pid
        assert eventually(lambda: not children_of(server))
    assert is_gone(server)


@pytest.mark.parametrize("victim", ["fork server", "child"])
def test_a_kill_from_outside_is_our_fault_and_the_next_job_runs(victim):
    with Sandbox() as sandbox:
        server = sandbox.server().pid
        eventually(lambda: not children_of(server))
        with sandbox.session(LOOP, "f", Limits(cpu_seconds=100)) as session:
            session.load()
            pid = server if victim == "fork server" else children_of(server)[0]
            threading.Timer(0.05, os.kill, (pid, signal.SIGKILL)).start()
            with pytest.raises(SandboxError):
                session.call(CALL)
        eventually(lambda: is_gone(pid))
        with sandbox.session(SEVEN, "f") as session:
            assert session.call(CALL)[0].value == 7


def test_it_works_for_an_ordinary_user():
    # Under root, keep the one capability needed to read a Python installed in root's home.
    drop = "setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps=+dac_read_search "
    drop += "--ambient-caps=+dac_read_search"
    command = [sys.executable, "-c", "from grader.cli import main; main()", "doctor"]
    doctor = subprocess.run(
        [*(drop.split() if os.geteuid() == 0 else []), *command], capture_output=True, text=True
    )
    assert doctor.returncode == 0, doctor.stderr
    assert "ordinary (uid" in doctor.stdout
    assert doctor.stdout.count("denied") == 8


def test_a_host_that_forbids_seccomp_is_refused_with_the_cause(tmp_path):
    (tmp_path / "gini.py").write_text("def gini(labels): return 0")
    script = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.EINVAL), "prctl", pyseccomp.Arg(0, pyseccomp.EQ, 22))
rules.load()
from grader.cli import main
main()
"""
    command = [sys.executable, "-c", script, "grade", "-e", "gini", str(tmp_path / "gini.py")]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "prctl (seccomp) failed" in refused.stderr
    assert "CONFIG_SECCOMP_FILTER" in refused.stderr


def test_other_systems_are_refused_with_the_way_out(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CannotIsolate, match="Linux container"):
        Sandbox().server()


def test_a_library_that_is_not_installed_is_named(sandbox):
    with pytest.raises(CannotIsolate, match="no_such_library"):
        sandbox.server(["no_such_library"])
