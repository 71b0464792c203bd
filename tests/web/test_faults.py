"""Short versions of the trials in tests/benchmarks/faults.py, on a real `grader serve`."""

import asyncio
import socket
import time
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlencode

import pytest
from markupsafe import escape
from sqlalchemy import select

from grader.course import database, queue
from grader.course.models.jobs import Job
from grader.course.models.submissions import State, Submission
from grader.course.service import Service
from grader.course.workers import Workers
from grader.web.app import create_app
from tests.benchmarks import faults
from tests.benchmarks.crowd import EXERCISE, Crowd, Site
from tests.course.conftest import shared_postgres
from tests.course.world import RIGHT, napping
from tests.processes import eventually
from tests.web.helpers import Client

on_sqlite = pytest.mark.parametrize("service", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("service", ["postgres"], indirect=True)


def statuses_through(world, *trouble):
    site = Site(world)
    crowd = Crowd(site, 50)
    with site:
        sent = asyncio.run(faults.under_load(site, crowd, trouble, per_second=15))
        assert faults.complaints(site, sent) == []
    return {each.status for each in sent}


def test_no_kill_loses_an_acknowledged_submission(world):
    assert statuses_through(world, *faults.KILLS) == {0, 200, 303}


@on_sqlite
def test_a_full_disk_refuses_clearly_and_a_held_lock_only_delays(world):
    briefly = partial(faults.hold_write_lock, seconds=1)
    assert statuses_through(world, faults.fill_disk, briefly) == {200, 303, 503}


@on_sqlite
def test_a_lock_held_too_long_hands_the_code_back(world, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.1)
    with Service(world.service.folder) as impatient:
        app = create_app(impatient, Workers(impatient))
        client = Client(app).sign_in_as(world.student.user)
        world.db.connection().exec_driver_sql("BEGIN IMMEDIATE")
        reply = client.send("/c/ml/exercises/gini", code=RIGHT)
    assert reply.status_code == 503
    assert "not handed in" in reply.text
    assert escape(RIGHT) in reply.text


@on_postgres
def test_a_database_server_that_is_down_hands_the_code_back(world, client_of, request):
    client, (server, _) = client_of(world.student), shared_postgres(request.config)
    world.db.close()
    token = client.csrf_token()
    server.stop()
    try:
        reply = client.post("/c/ml/exercises/gini", data={"code": RIGHT, "csrf_token": token})
        assert client.get("/healthz").status_code == 503
    finally:
        server.start()
    assert reply.status_code == 503
    assert escape(RIGHT) in reply.text
    assert client.send("/c/ml/exercises/gini", code=RIGHT).status_code == 303
    assert eventually(lambda: world.db.scalar(select(Submission.fraction))) == 1


def test_a_form_that_is_cut_short_hands_nothing_in(world, app, client_of):
    client = client_of(world.student)
    form = urlencode({"csrf_token": client.csrf_token(), "code": RIGHT})
    cookie = client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    request = (
        f"POST {EXERCISE} HTTP/1.0\r\nCookie: {cookie.key}={cookie.value}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n\r\n"
    )
    with Site(world, processes=1) as site:
        for body in (form[:-20], form):
            with socket.create_connection(("127.0.0.1", site.port)) as connection:
                connection.sendall((request + body).encode())
                connection.shutdown(socket.SHUT_WR)
                connection.recv(100)
    assert world.db.scalars(select(Submission.sources)).all() == [{"solution.py": RIGHT}]


def test_a_stop_signal_finishes_the_request_and_the_job_in_hand(world):
    site = Site(world)
    crowd = Crowd(site, 1)

    def stop_once_it_is_running():
        eventually(lambda: world.db.scalar(select(Job.id).filter_by(slow=True, tries=1)))
        return site.stop()

    async def both():
        sending = crowd.send(crowd.students[0], napping(1.5))
        return await asyncio.gather(sending, asyncio.to_thread(stop_once_it_is_running))

    with site:
        sent, exit_status = asyncio.run(both())
    assert (sent.status, exit_status) == (200, 0)
    assert world.db.scalars(select(Submission.state)).all() == [State.GRADED]
    assert queue.claim(world.db, queue.SLOW) is None


@on_sqlite
def test_clients_that_never_hang_up_keep_nobody_waiting(world):
    """If each held the server up for its 2 s, `eventually` would give up well before the end."""
    replies = []

    def one_more():
        client = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        client.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        replies.append(client.recv(100).split()[1])
        if len(replies) == 50:
            time.sleep(2.5)  # until the server has given up on these, which must not hold it up
        return len(replies) == 100

    with Site(world, processes=1) as site, ExitStack() as stack:
        eventually(one_more)
    assert set(replies) == {b"200"}


@on_sqlite
def test_a_fork_server_lost_while_its_process_starts_does_not_stop_the_service(world):
    site = Site(world)
    crowd = Crowd(site, 1)
    with site:  # which returns as soon as the fork servers exist, before they have loaded NumPy
        site.kill(*site.fork_servers())
        sent = asyncio.run(crowd.submit_and_follow(crowd.students[0], RIGHT))
        assert sent.acknowledged
        assert faults.complaints(site, [sent]) == []
