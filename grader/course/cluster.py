"""Carry submission ids over Celery to workers on other hosts. Needs the extra `cluster`.

A message only says where to look, so that a score starts without delay. The worker claims the job
in the database, as the service's own threads would. Its lanes also search the database for all
else that is owed: feedback, regrades, long runs, and scores whose message was lost. So nothing is
lost with the broker, and grading goes on without it.
"""

import gc
import logging
import os
import socket
import threading
from urllib.parse import urlsplit

from celery import Celery, signals
from kombu.exceptions import OperationalError as BrokerError

from grader.course import queue, served
from grader.course.database import BadSetting
from grader.course.service import Service
from grader.course.workers import Workers

TASK = "grader.score"
_SCHEMES = ("redis", "rediss", "redis+socket")
_BROKER_SECONDS = 2
_START_SECONDS = 120

_log = logging.getLogger(__name__)


def celery_app(service: Service, broker_url: str) -> Celery:
    """Raises BadSetting."""
    if service.engine.dialect.name != "postgresql":
        raise BadSetting("Workers on other hosts need PostgreSQL. Set GRADER_DATABASE_URL.")
    if urlsplit(broker_url).scheme not in _SCHEMES:
        raise BadSetting("Set GRADER_BROKER_URL, in the form redis://:PASSWORD@HOST:6379/0.")
    app = Celery("grader", broker=broker_url, set_as_current=False)
    app.conf.update(
        task_default_queue="grader",
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": _BROKER_SECONDS},
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_proc_alive_timeout=_START_SECONDS,
        worker_redirect_stdouts=False,
    )
    return app


class Relay(Workers):
    """Stands in for a serving process's grading threads."""

    def __init__(self, service: Service, broker_url: str) -> None:
        super().__init__(service, lanes=())
        self._celery = celery_app(service, broker_url)
        self._celery.conf.broker_transport_options.update(
            socket_timeout=_BROKER_SECONDS, max_retries=0
        )
        self._broker_is_up = True

    def start(self) -> None:
        super().start()
        self.repeat(self._announce, self._alarms[queue.SCORES])

    def _announce(self) -> bool:
        with self.service.job_session() as db:
            submission_ids = queue.take_unannounced(db)
        try:
            for submission_id in submission_ids:
                self._celery.send_task(TASK, [submission_id])
                self._broker_is_up = True
        except BrokerError as error:
            if self._broker_is_up:
                _log.warning("The broker is down. Workers will find the work anyway: %s", error)
            self._broker_is_up = False
        return False


class _Worker(Workers):
    def __init__(self, service: Service) -> None:
        self._own = served.load_stamps(service.catalog)
        self._refused: list[str] = []
        super().__init__(service, (queue.QUICK, queue.SLOW), list(self._own.values()))

    def start(self) -> None:
        self.service.warm_up()
        super().start()
        self.repeat(self._compare_content, threading.Event())

    def score(self, submission_id: int) -> None:
        with self.service.job_session() as db:
            job = queue.claim_score(db, submission_id, list(self._own.values()))
        if job:
            self.run(job)

    def _compare_content(self) -> bool:
        with self.service.job_session() as db:
            refused = served.differing(db, self._own)
        if refused and refused != self._refused:
            _log.error(
                "Refusing jobs of %s. Give this worker the service's exercises and release of "
                "grader, then restart it.",
                ", ".join(refused),
            )
        self._refused = refused
        return False


def work(service: Service, broker_url: str, processes: int) -> int:
    """Until a stop signal; returns the exit status. Raises as `web.server.serve` does."""
    app = celery_app(service, broker_url)
    service.check_health()
    worker = _Worker(service)
    service.close()
    gc.freeze()

    @app.task(name=TASK)  # type: ignore[untyped-decorator]
    def score(submission_id: int) -> None:
        worker.score(submission_id)

    def stop(**_: object) -> None:
        worker.stop()
        service.close()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # leaves ours as it is
    signals.worker_process_init.connect(lambda **_: worker.start(), weak=False)
    signals.worker_process_shutdown.connect(stop, weak=False)
    signals.worker_ready.connect(lambda **_: _log.info("Connected to the broker"), weak=False)
    celery = app.Worker(
        hostname=f"grader-{os.getpid()}@{socket.gethostname()}",
        concurrency=processes,
        optimization="fair",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    celery.start()
    return int(celery.exitcode or 0)
