"""Clients and servers for tests of the pages."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from flask.testing import FlaskClient

from grader.course import accounts


class Client(FlaskClient):
    def sign_in_as(self, user):
        """Without a password, whose hash is slow on purpose."""
        with self.session_transaction() as session:
            session["_user_id"] = accounts.sign_in_token(user)
        return self

    def csrf_token(self):
        return re.search(r'name="csrf_token" value="(.*?)"', self.get("/join").text)[1]

    def send(self, url, *, script=False, **fields):
        """Post a form with its CSRF token. With `script`, as the page's JavaScript would."""
        headers = {"Accept": "application/json"} if script else {}
        return self.post(url, data={"csrf_token": self.csrf_token(), **fields}, headers=headers)


@contextmanager
def running(*arguments, env=None):
    """Run `grader serve` or `grader demo` on a free port. Yields the process and its address."""
    command = [Path(sys.executable).with_name("grader"), *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.terminate()
