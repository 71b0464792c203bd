import os
import re
import subprocess
from urllib.request import urlopen

import pytest
from sqlalchemy import select

from grader.course.demo.build import build_demo
from grader.course.models.submissions import Submission
from grader.judge.scaffold import scaffold
from tests.benchmarks.crowd import GRADER
from tests.web.helpers import running


def test_serve_takes_up_waiting_work_and_stops_cleanly(world):
    submission = world.submit()
    env = os.environ | {"GRADER_DATA": str(world.service.folder)}
    with running("serve", env=env) as (process, address):
        link = next(line for line in process.stdout if "/setup/" in line).strip()
        assert b"administrator" in urlopen(link).read()
        while world.mark().waiting:
            assert urlopen(f"{address}/healthz").status == 200
        process.terminate()
        assert process.wait() == 0
    assert world.mark().attempt_id == submission.id


def test_serve_remembers_own_exercises(tmp_path):
    own = scaffold(tmp_path / "own", "spread").parent
    env = os.environ | {"GRADER_DATA": str(tmp_path / "data")}
    for options in (["--exercises", own], []):
        with running("serve", *options, env=env) as (process, address):
            assert urlopen(f"{address}/healthz").status == 200
            process.terminate()
            assert f"Your own content is in {own}" in process.stdout.read()


def test_the_demo_leaves_real_data_alone_and_cleans_up(tmp_path):
    env = os.environ | {"GRADER_DATA": str(tmp_path / "real"), "TMPDIR": str(tmp_path)}
    with running("demo", env=env) as (process, address):
        assert urlopen(f"{address}/healthz").status == 200
        process.terminate()
        assert re.search(r"student@example.edu +\w{12}", process.stdout.read())
    assert list(tmp_path.iterdir()) == []


def test_the_demo_says_that_it_is_synthetic_and_is_really_graded(service, client):
    instructor = build_demo(service)[0]
    client.send("/sign-in", email=instructor.email, password=instructor.password)
    assert "synthetic" in client.get("/c/demo/dashboard").text
    with service.session() as db:
        assert {"passed", "wrong", "error"} <= set(db.scalars(select(Submission.verdict)))


@pytest.mark.parametrize(
    ("command", "settings", "words"),
    [
        ("serve", {"GRADER_BROKER_URL": "redis+socket:///absent"}, "need PostgreSQL"),
        ("serve", {"GRADER_DATA": "/dev/null/data"}, "Set GRADER_DATA"),
        ("worker", {}, "Set GRADER_DATABASE_URL"),
        ("move", {"GRADER_DATABASE_URL": "postgresql:///grader"}, "no SQLite database"),
    ],
)
def test_a_bad_setting_is_refused_in_words(command, settings, words, tmp_path):
    if "GRADER_BROKER_URL" in settings:
        pytest.importorskip("celery")
    port = ["--port", "0"] if command == "serve" else []
    env = {"GRADER_DATA": str(tmp_path), **settings}
    refused = subprocess.run([GRADER, command, *port], env=env, capture_output=True, text=True)
    assert refused.returncode == 2
    assert words in refused.stderr
