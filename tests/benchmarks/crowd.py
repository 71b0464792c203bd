"""A real `grader serve` on loopback, and signed-in students who use it as its page does."""

import asyncio
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode

from itsdangerous import URLSafeTimedSerializer
from sqlalchemy import func, select

from grader.course import accounts, courses
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job
from grader.course.workers import Workers
from grader.web.app import create_app
from tests.course.world import RIGHT, WRONG
from tests.processes import children_of, eventually, is_gone

GRADER = Path(sys.executable).with_name("grader")
EXERCISE = "/c/ml/exercises/gini"
SLEEPER = "import time\n\ndef gini(labels):\n    time.sleep(3600)\n"
_ASK_EVERY_SECONDS = 5
_GIVE_UP_SECONDS = 120


class Site:
    """It keeps its port from one start to the next. Its log is a file beside the data folder."""

    def __init__(self, world, processes=2):
        self.world, self.processes = world, processes
        self.log = world.service.folder.parent / "log"
        self.process = None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [GRADER, "serve", f"--port={self.port}", f"--processes={self.processes}"]
        # Only the installation under test, whatever else the environment names.
        env = {name: value for name, value in os.environ.items() if not name.startswith("GRADER_")}
        env["GRADER_DATA"] = str(self.world.service.folder)
        url = self.world.service.engine.url
        if url.get_backend_name() == "postgresql":
            env["GRADER_DATABASE_URL"] = url.render_as_string(hide_password=False)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        eventually(lambda: self.process.poll() is not None or self.is_whole())
        assert self.process.poll() is None, self.log.read_text()[-2000:]

    def is_whole(self):
        return len(self.fork_servers()) >= self.processes

    def servers(self):
        return [pid for pid in children_of(self.process.pid) if not is_gone(pid)]

    def fork_servers(self):
        return [pid for each in self.servers() for pid in children_of(each) if not is_gone(pid)]

    def all_pids(self):
        return [self.process.pid, *self.servers(), *self.fork_servers()]

    def stop(self):
        """By the stop signal. Returns the exit status."""
        self.process.terminate()
        return self.process.wait()

    def kill(self, *pids):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def jobs_left(self):
        with self.world.service.session() as db:
            return db.scalar(select(func.count(Job.id)))


@dataclass
class Sent:
    code: str
    status: int = 0  # none, if the connection was lost
    text: str = ""
    seconds: float | None = None  # until the score was shown

    @property
    def acknowledged(self):
        return self.status in (200, 303)


class Crowd:
    def __init__(self, site, size):
        world = site.world
        world.assign("gini", due_at=utc_now() + timedelta(days=1))
        users = [accounts.create_user(world.db, f"Student {n}", None) for n in range(size)]
        enrolments = [courses.enrol(world.db, world.course, user) for user in users]
        world.db.commit()
        app = create_app(world.service, Workers(world.service))
        sign = app.session_interface.get_signing_serializer(app).dumps

        def cookie(enrolment):
            session = {"_user_id": accounts.sign_in_token(enrolment.user), "csrf_token": "token"}
            return f"{app.config['SESSION_COOKIE_NAME']}={sign(session)}"

        self.students = [cookie(each) for each in enrolments]
        self.instructor = cookie(world.instructor)
        self._csrf_token = URLSafeTimedSerializer(app.secret_key, "wtf-csrf-token").dumps("token")
        self._port = site.port
        self._numbers = itertools.count()

    def distinct(self, code=None):
        """By default right, but for one in five. No two are alike, even when parsed."""
        number = next(self._numbers)
        code = code or (WRONG if number % 5 == 4 else RIGHT)
        return f"{code}\ndef unused_{number}():\n    pass\n"

    async def ask(self, cookie, path, form=None, *, script=True):
        """The status and the body. The status is 0 if no whole reply came."""
        body = urlencode({"csrf_token": self._csrf_token, **form}) if form else ""
        request = (
            f"{'POST' if form else 'GET'} {path} HTTP/1.0\r\nHost: localhost\r\n"
            f"Cookie: {cookie}\r\nAccept: {'application/json' if script else 'text/html'}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )
        with suppress(OSError):
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
                try:
                    writer.write(request.encode())
                    head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
                finally:
                    writer.close()
            if b"Content-Length: %d\r\n" % len(reply) in head + b"\r\n":
                return int(head.split()[1]), reply.decode()
        return 0, ""

    async def send(self, student, code, action="submit", *, script=True):
        form = {"code": code, "action": action}
        return Sent(code, *await self.ask(student, EXERCISE, form, script=script))

    async def submit_and_follow(self, student, code):
        """Until the score, and then the feedback, are shown."""
        start = asked = time.monotonic()
        sent = await self.send(student, code)
        status, text, url = sent.status, sent.text, None
        while status == 200 and time.monotonic() - start < _GIVE_UP_SECONDS:
            url, last = json.loads(text)["next"], url
            if sent.seconds is None and not (url and url.endswith("score")):
                sent.seconds = time.monotonic() - start
            if not url:
                return sent
            if url == last:
                await asyncio.sleep(asked + _ASK_EVERY_SECONDS - time.monotonic())
            asked = time.monotonic()
            status, text = await self.ask(student, url)
        sent.seconds = None
        return sent
