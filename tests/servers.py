"""PostgreSQL and Redis servers of the tests' own, each on a socket in a private folder."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.processes import eventually


def program(name, package, module):
    """Skips the test unless the server and its Python client are both installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    if not (found and find_spec(module)):
        pytest.skip(f"needs Debian's package {package} and grader's extra `cluster`")
    return Path(found)


class Server:
    stop_signal = signal.SIGKILL

    def __init__(self):
        # Not under pytest's folder, whose path is too long for a socket and closed to other users.
        self.folder = Path(tempfile.mkdtemp(prefix="grader-test-"))
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}

    def start(self):
        self.process = subprocess.Popen(self.command, stderr=subprocess.DEVNULL, **self.options)
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{self.command[0]} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Server):
    stop_signal = signal.SIGINT

    def __init__(self, durable=False):
        initdb = program("initdb", "postgresql", "psycopg")
        super().__init__()
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        making = [initdb, "-D", "data", "-U", "grader", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*making, "--locale=C.UTF-8"], check=True, **self.options)
        self.command = [initdb.with_name("postgres"), "-D", "data", "-h", ""]
        self.command += ["-k", self.folder, "-c", f"fsync={durable}"]
        self._numbers = itertools.count()
        self.start()

    def url(self, name):
        return f"postgresql://grader@/{name}?host={self.folder}"

    def create(self, like="template0"):
        """The name of a new database."""
        name = f"test{next(self._numbers)}"
        self._run(f"CREATE DATABASE {name} TEMPLATE {like}")
        return name

    def drop(self, name):
        self._run(f"DROP DATABASE {name} WITH (FORCE)")

    def answers(self):
        import psycopg

        with suppress(psycopg.OperationalError):
            self._run("SELECT 1")
            return True
        return False

    def _run(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)


class Redis(Server):
    """Saves nothing, so that a restart loses every message."""

    def __init__(self):
        server = program("redis-server", "redis-server", "celery")
        super().__init__()
        self.socket = str(self.folder / "socket")
        self.url = f"redis+socket://{self.socket}"
        self.command = [server, "--port", "0", "--unixsocket", self.socket, "--save", ""]
        self.start()

    def answers(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(self.socket) == 0
