"""The queue's depth and latency, read from the database, so that they cover every host."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.models.jobs import Job, Task
from grader.course.models.submissions import State, StoredGrading, Submission

WINDOW = timedelta(minutes=5)
MOST_SAMPLES = 5000
_QUANTILES = (0.5, 0.95, 0.99)
_LANES = {False: "quick", True: "slow"}


def metrics_text(db: Session, now: datetime) -> bytes:
    """In Prometheus's text format."""
    return generate_latest(_Queue(db, now))


class _Queue(Collector):
    def __init__(self, db: Session, now: datetime) -> None:
        self._db, self._now = db, now

    def collect(self) -> Iterator[Metric]:
        yield from (self._depth(), self._longest_wait(), self._latency())
        failed = select(func.count(Submission.id)).filter_by(state=State.FAILED)
        about = "Submissions that could not be graded, through no fault of the student's."
        yield GaugeMetricFamily("grader_failed_submissions", about, self._db.scalar(failed))

    def _depth(self) -> Metric:
        rows = self._db.execute(
            select(Job.task, Job.slow, func.count()).group_by(Job.task, Job.slow)
        )
        counts = {(task, slow): count for task, slow, count in rows}
        about = "Jobs that are waiting or being done."
        depth = GaugeMetricFamily("grader_queue_jobs", about, labels=["task", "lane"])
        for task, slow in product(Task, _LANES):
            depth.add_metric([task.name.lower(), _LANES[slow]], counts.get((task, slow), 0))
        return depth

    def _longest_wait(self) -> Metric:
        about = "Age of the oldest submission that has no score yet."
        wait = GaugeMetricFamily("grader_queue_oldest_seconds", about, labels=["lane"])
        for slow, lane in _LANES.items():
            owed = select(Job.submission_id).filter_by(slow=slow, task=Task.SCORE)
            oldest = select(func.min(Submission.received_at)).where(Submission.id.in_(owed))
            since = self._db.scalar(oldest) or self._now
            wait.add_metric([lane], (self._now - since).total_seconds())
        return wait

    def _latency(self) -> Metric:
        newest = self._db.scalar(select(func.max(StoredGrading.id))) or 0
        recent = (
            select(StoredGrading.graded_at, Submission.received_at, StoredGrading.regrade_id)
            .join(Submission)
            .where(StoredGrading.id > newest - MOST_SAMPLES)
            .where(StoredGrading.graded_at > self._now - WINDOW)
            .where(Submission.submitted_by_id.is_(None))  # staff may state an earlier arrival
        )
        seconds = sorted(
            (graded_at - received_at).total_seconds()
            for graded_at, received_at, regrade_id in self._db.execute(recent)
            if regrade_id is None
        )
        about = "From arrival to score, over the last five minutes."
        latency = GaugeMetricFamily("grader_score_latency_seconds", about, labels=["quantile"])
        for quantile in _QUANTILES if seconds else ():
            latency.add_metric([str(quantile)], seconds[int(quantile * len(seconds))])
        return latency
