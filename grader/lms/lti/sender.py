"""The thread that keeps the LMSs' gradebooks up to date. Each serving process has one.

Only the holder of a lease in the database works, so there is one sender across processes and hosts.
Until some link has been chosen for an LMS, it only reads one row now and then.
"""

import logging
import secrets
import threading
import time
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.course.models.base import utc_now
from grader.course.models.lti import GradeColumn, Platform, SenderLease
from grader.course.models.people import Course
from grader.course.service import Service
from grader.lms.lti import columns, delivery, keys, scores
from grader.lms.lti.changes import Changes
from grader.lms.lti.services import Services
from grader.lms.outbound import RemoteFault, Unavailable

_LEASE = timedelta(seconds=60)
_RENEW_AFTER = timedelta(seconds=15)  # which leaves longer than a token and a post can take
_LOOK_UP_SECONDS = 60
_REST_RATIO = 4  # seconds of rest for each second of computing, which grading is left with

_log = logging.getLogger(__name__)


class Sender:
    def __init__(self, service: Service, poll_seconds: float = 1) -> None:
        self._service, self._poll_seconds = service, poll_seconds
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._name = ""
        self._changes: Changes | None = None
        self._look_at = self._look_up_at = 0.0
        self._services: dict[tuple[str, ...], Services] = {}

    def start(self) -> None:
        """Call after any fork."""
        self._name, self._changes = secrets.token_hex(8), None
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Finish the posts in hand, and hand the lease on. What is unsent stays in the database."""
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            started = time.thread_time()
            try:
                with self._service.session() as db:
                    busy = self._holds_lease(db) and self._work(db)
                pause = 0 if busy else self._poll_seconds
            except Exception:  # such as a full disk
                _log.exception("Scores could not be sent")
                self._changes, pause = None, 10 * self._poll_seconds
            pause = max(pause, (time.thread_time() - started) * _REST_RATIO)
        while self._services:
            self._services.popitem()[1].close()
        with self._service.session.begin() as db:
            mine = SenderLease.holder == self._name
            if db.scalar(select(SenderLease.id).where(mine)):
                db.execute(update(SenderLease).where(mine).values(ends_at=utc_now()))

    def _work(self, db: Session) -> bool:
        """One short step. Returns whether there may be more to do at once."""
        if time.monotonic() >= self._look_up_at:
            self._look_up_at = time.monotonic() + _LOOK_UP_SECONDS
            self._look_up_columns(db)
        changes = self._changes = self._changes or Changes(db)
        if time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + self._poll_seconds
            changes.look(db)
        if (some := changes.take()) and (course := db.get(Course, some[0])):
            scores.reconcile(db, course, some[1])
        db.commit()
        db.expunge_all()
        if not self._holds_lease(db):
            return False
        return delivery.send_due(db, lambda platform: self._services_of(db, platform)) or bool(some)

    def _look_up_columns(self, db: Session) -> None:
        failing = set()
        for lms_course in columns.awaiting_columns(db):
            if lms_course.platform_id in failing or self._stopping.is_set():
                continue
            try:
                columns.look_up(db, lms_course, self._services_of(db, lms_course.platform))
            except Unavailable:
                failing.add(lms_course.platform_id)
            except RemoteFault as fault:  # the link's first launch will name its column anyway
                _log.info("The columns of LMS course %s are unknown: %s", lms_course.id, fault)
            db.commit()

    def _services_of(self, db: Session, platform: Platform) -> Services:
        registration = platform.client_id, platform.token_url, platform.token_audience
        if registration not in self._services:
            self._services[registration] = Services(platform, keys.tool_key(db))
        return self._services[registration]

    def _holds_lease(self, db: Session) -> bool:
        if db.scalar(select(GradeColumn.id).limit(1)) is None:
            return False
        now = utc_now()
        lease = db.execute(select(SenderLease.holder, SenderLease.ends_at)).first()
        if lease is None:
            with suppress(IntegrityError):  # another process was first
                db.add(SenderLease(id=1, holder="", ends_at=now))
                db.commit()
            return False
        if lease.holder != self._name:
            self._changes = None  # whoever held it has seen changes that this one has not
            if lease.ends_at > now:
                return False
        elif lease.ends_at > now + _LEASE - _RENEW_AFTER:
            return True
        unchanged = update(SenderLease).filter_by(holder=lease.holder, ends_at=lease.ends_at)
        taken = db.connection().execute(unchanged.values(holder=self._name, ends_at=now + _LEASE))
        db.commit()
        return bool(taken.rowcount)
