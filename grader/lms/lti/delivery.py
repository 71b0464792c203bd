"""Post the scores that are due, and note how each fared."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session, contains_eager

from grader.course.models.base import utc_now
from grader.course.models.lti import GradeColumn, LmsCourse, Platform, Score
from grader.course.models.people import Enrolment
from grader.lms.lti.claims import SCORE_SCOPE
from grader.lms.lti.scores import IS_GRADABLE, STAMP_GAP, reconcile
from grader.lms.lti.services import Services
from grader.lms.outbound import RemoteFault, Unavailable

AT_ONCE = 8
_LONGEST_PAUSE_SECONDS = 3600
_LONGEST_OUTAGE_PAUSE_SECONDS = 300

UNSENT = (
    select(Score)
    .join(Score.member)
    .join(Enrolment)
    .join(Score.column)
    .join(GradeColumn.lms_course)
    .where(Score.send_at.is_not(None), IS_GRADABLE)
)
_LOADED = contains_eager(Score.member), contains_eager(Score.column, GradeColumn.lms_course)


def send_due(db: Session, services_of: Callable[[Platform], Services]) -> bool:
    """A few scores of one LMS course. Commits, and returns whether any was due."""
    if not (first := _due(db, UNSENT, 1)):
        return False
    lms_course = first[0].column.lms_course
    platform, due = lms_course.platform, _due(db, UNSENT.where(LmsCourse.id == lms_course.id))
    # A score may have been withheld or changed while it waited.
    reconcile(db, lms_course.course, {score.member.enrolment_id for score in due})
    if not (due := _due(db, UNSENT.where(Score.id.in_([score.id for score in due])))):
        db.commit()
        return True
    now = utc_now()
    # Stored first, so that a try whose answer is lost is still followed by a later timestamp.
    for score in due:
        score.stamped_at = max(now, score.stamped_at + STAMP_GAP) if score.stamped_at else now
    db.commit()
    faults = _post(services_of(platform), due)
    outage = faults[0] if all(isinstance(fault, Unavailable) for fault in faults) else None
    if outage:
        _put_off(db, platform, outage, max(score.tries for score in due))
    else:
        for score, fault in zip(due, faults, strict=True):
            _note(db, score, fault)
    db.commit()
    return True


def _due(db: Session, unsent: Select[Score], most: int = AT_ONCE) -> Sequence[Score]:
    query = unsent.where(Score.send_at <= utc_now()).options(*_LOADED).order_by(Score.send_at)
    return db.scalars(query.limit(most).execution_options(populate_existing=True)).all()


def _is_new_work(score: Score) -> bool:
    reported = score.reported_submitted_at
    return score.points is not None and (reported is None or score.submitted_at > reported)


def _post(services: Services, due: Sequence[Score]) -> list[RemoteFault | None]:
    def post(url: str, message: dict[str, Any]) -> RemoteFault | None:
        try:
            services.post_score(url, message)
        except RemoteFault as fault:
            return fault
        return None

    try:
        services.token(SCORE_SCOPE)  # once, or each thread would wait out its own timeout in turn
    except RemoteFault as fault:
        return [fault] * len(due)
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(threads.map(post, [each.column.url or "" for each in due], map(_message, due)))


def _message(score: Score) -> dict[str, Any]:
    assert score.stamped_at
    submitted_at = _written(score.submitted_at)
    message: dict[str, Any] = {
        "userId": score.member.subject,
        "timestamp": _written(score.stamped_at),
        "activityProgress": "Submitted",
        "gradingProgress": "Pending",  # with no score, this empties the cell
        # Or Canvas counts each regrade as another attempt, made at the time of the regrade.
        "https://canvas.instructure.com/lti/submission": {"new_submission": _is_new_work(score)},
    }
    if score.points is not None:
        message |= {
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
            "scoreGiven": score.points,
            "scoreMaximum": score.max_points,
            "submission": {"submittedAt": submitted_at},
        }
    return message


def _note(db: Session, score: Score, fault: RemoteFault | None) -> None:
    values: dict[str, Any] = {"send_at": None, "tries": 0, "problem": ""}
    if fault:
        send_at = _after(score.tries, _LONGEST_PAUSE_SECONDS)
        values = {"send_at": send_at, "tries": score.tries + 1, "problem": str(fault)}
    elif _is_new_work(score):
        values["reported_submitted_at"] = score.submitted_at
    # A sender that stalled and lost its lease must not mark its successor's score as sent.
    same = update(Score).filter_by(
        id=score.id, stamped_at=score.stamped_at, points=score.points, max_points=score.max_points
    )
    db.connection().execute(same.values(values))


def _put_off(db: Session, platform: Platform, outage: RemoteFault, tries: int) -> None:
    """All that the platform is owed waits together, so an outage costs one try for each pause."""
    send_at = _after(tries, _LONGEST_OUTAGE_PAUSE_SECONDS)
    its = select(GradeColumn.id).join(LmsCourse).where(LmsCourse.platform_id == platform.id)
    owed = update(Score).where(Score.column_id.in_(its), Score.send_at < send_at)
    db.connection().execute(owed.values(send_at=send_at, tries=tries + 1, problem=str(outage)))


def _after(tries: int, longest_seconds: int) -> datetime:
    return utc_now() + timedelta(seconds=min(2 ** min(tries, 20), longest_seconds))


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
