"""Append gradings and feedback, and keep exactly one grading of a submission current."""

from collections.abc import Collection

import msgspec
from sqlalchemy import bindparam, func, insert, literal, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import flag_modified

from grader.course.models.assignments import Item
from grader.course.models.jobs import Job, Task
from grader.course.models.submissions import State, StoredFeedback, StoredGrading, Submission
from grader.judge.results import Feedback, Grading, Outcome, Verdict

_OF_SUBMISSION = StoredGrading.submission_id == bindparam("submission")
_CURRENT = select(StoredGrading).where(_OF_SUBMISSION, StoredGrading.is_current)
_RETIRE = update(StoredGrading).where(_OF_SUBMISSION).values(is_current=False)
_UPDATE_SUBMISSION = update(Submission).where(Submission.id == bindparam("submission"))
_ITS_ITEM = select(Submission.item_id).where(Submission.id == bindparam("submission"))
_NOTE_VERSION = (
    update(Item)
    .where(Item.id == _ITS_ITEM.scalar_subquery(), ~Item.mixed_versions)
    .where(Item.version.is_distinct_from(bindparam("graded_by")))
    .values(
        version=func.coalesce(Item.version, bindparam("graded_by")),
        mixed_versions=Item.version.is_not(None),
    )
)


def append(
    db: Session, submission_id: int, grading: Grading, version: str, regrade_id: int | None = None
) -> StoredGrading:
    """It counts for nothing until it is made current."""
    right = (Outcome.PASSED, Outcome.HELD)
    stored = StoredGrading(
        submission_id=submission_id,
        regrade_id=regrade_id,
        exercise_version=version,
        score=grading.score,
        max_score=grading.max_score,
        verdict=grading.verdict,
        failed_checks=" ".join(each.name for each in grading.checks if each.outcome not in right),
        result_json=_json(grading),
    )
    db.add(stored)
    return stored


def make_current(db: Session, stored: StoredGrading, *, slow: bool = False) -> None:
    """Make it the grading that counts, and queue its feedback."""
    which = {"submission": stored.submission_id}
    fraction = stored.score / stored.max_score
    summary = {"state": State.GRADED, "fraction": fraction, "verdict": stored.verdict}
    db.connection().execute(_UPDATE_SUBMISSION, which | summary)
    db.connection().execute(_RETIRE, which)
    db.connection().execute(_NOTE_VERSION, which | {"graded_by": stored.exercise_version})
    stored.is_current = True
    flag_modified(stored, "is_current")  # it may have been true in memory already
    if stored.verdict is not Verdict.PASSED:
        # A regrade's feedback waits behind that of students who are at their screens.
        turn = 0 if stored.regrade_id is None else 1
        db.add(Job(submission_id=stored.submission_id, task=Task.FEEDBACK, slow=slow, turn=turn))
    db.flush()


def make_regraded_current(db: Session, regrade_id: int, submission_ids: Collection[int]) -> None:
    """As `make_current`, for many that a regrade has graded. Doing it twice does no harm."""
    run = db.connection().execute
    theirs = StoredGrading.submission_id.in_(submission_ids)
    regraded = StoredGrading.regrade_id == regrade_id
    earlier = StoredGrading.regrade_id.is_distinct_from(regrade_id)
    run(
        update(StoredGrading).where(theirs, StoredGrading.is_current, earlier),
        {"is_current": False},
    )
    runs_long = StoredGrading.verdict.in_([Verdict.TIMEOUT, Verdict.MEMORY])
    unexplained = select(
        StoredGrading.submission_id, literal(int(Task.FEEDBACK)), literal(1), runs_long
    ).where(theirs, regraded, ~StoredGrading.is_current, StoredGrading.verdict != Verdict.PASSED)
    run(insert(Job).from_select(["submission_id", "task", "turn", "slow"], unexplained))
    run(update(StoredGrading).where(theirs, regraded).values(is_current=True))
    run(
        update(Submission)
        .where(Submission.id == StoredGrading.submission_id, theirs, regraded)
        .values(
            fraction=StoredGrading.score / StoredGrading.max_score, verdict=StoredGrading.verdict
        )
    )


def current(db: Session, submission_id: int) -> StoredGrading:
    return db.scalars(_CURRENT, {"submission": submission_id}).one()


def attach_feedback(db: Session, grading_id: int, feedback: Feedback) -> None:
    if db.scalar(select(StoredFeedback.id).filter_by(grading_id=grading_id)):
        return
    db.add(
        StoredFeedback(
            grading_id=grading_id,
            diagnosis_ids=" ".join(sorted(each.id for each in feedback.diagnoses)),
            behaviour_json=_json(feedback.behaviour),
            result_json=_json(feedback),
        )
    )


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
