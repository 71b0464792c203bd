"""Serve an installation on gunicorn, with grading threads in each of its processes."""

import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from grader.course import queue, served
from grader.course.waiting import MAX_WAITING_REQUESTS
from grader.course.workers import Workers
from grader.lms.lti.sender import Sender
from grader.web.app import create_app

# Started only as they are needed. Those beyond the sleepers stand in line at the turnstile.
_THREADS = 2 * MAX_WAITING_REQUESTS
_SILENT_SECONDS = 120  # after which a process is taken to hang, and is replaced
_DRAIN_SECONDS = 30


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(
    workers: Workers, listener: socket.socket, processes: int, announce: Callable[[], None]
) -> None:
    """Until a stop signal. Raises BadSetting, CannotIsolate or ContentError before serving."""
    service = workers.service
    service.check_health()
    stamps = served.load_stamps(service.catalog)
    app = create_app(service, workers)
    with service.session.begin() as db:
        served.publish(db, stamps)
        queue.retry_failed(db)
    service.close()
    gc.freeze()  # or collections would walk, and each process copy, all that is loaded
    master, sender = os.getpid(), Sender(service)

    def start_worker(_: object) -> None:
        service.warm_up()
        workers.start()
        sender.start()

    def stop_worker(_arbiter: object, _worker: object) -> None:
        if os.getpid() != master:
            workers.stop()
            sender.stop()
            service.close()

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": processes,
        "worker_class": _Worker,
        "threads": _THREADS,
        "graceful_timeout": _DRAIN_SECONDS,
        "timeout": _SILENT_SECONDS,
        "forwarded_allow_ips": "",  # `BehindProxy` decides whom to believe
        "loglevel": "warning",
        "control_socket_disable": True,
        "when_ready": lambda _: announce(),
        "post_worker_init": start_worker,
        "worker_exit": stop_worker,
    }
    try:
        _Gunicorn(app, settings).run()
    except SystemExit as ending:
        if os.getpid() != master:  # a forked process must not run the caller's clean-up
            os._exit(ending.code if isinstance(ending.code, int) else 0)
        raise


class _Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> object:
        """Wait here for a client to hang up. Gunicorn does so on the thread that accepts others."""
        if not (stays_open := super().handle(conn)):
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return stays_open


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, settings: dict[str, object]) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
