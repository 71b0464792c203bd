"""Grade an exercise's submissions again, show what would change, then apply it or discard it.

Work that arrives meanwhile is graded by today's exercise anyway, so it needs no regrade. The
preview is worked out afresh each time, and so takes it into account.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from grader.course import audit_log, courses, gradings, moves, queue
from grader.course.contents import Contents, Key
from grader.course.errors import Refused
from grader.course.locks import lock
from grader.course.marks import Marks
from grader.course.models.assignments import Item, Kind
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job
from grader.course.models.people import Course, Enrolment
from grader.course.models.submissions import Regrade, State, StoredGrading, Submission

BATCH_SIZE = 400
_PAUSE_SECONDS = 0.005  # between batches, so that a waiting submission gets the write lock
_OPEN = Regrade.applied_at.is_(None) & Regrade.discarded_at.is_(None)


@dataclass(frozen=True)
class Progress:
    done: int
    left: int
    out_of_date: bool  # the exercise has changed again since some were graded


@dataclass(frozen=True)
class Preview:
    moves: list[moves.Move]
    overridden: int  # students whose mark stands, whatever the regrade found
    failed: int  # submissions that could not be graded again, and keep their score


def key_of(regrade: Regrade) -> Key:
    return Kind.EXERCISE, regrade.exercise_id


def all_regrades(db: Session, course: Course) -> Sequence[Regrade]:
    query = select(Regrade).filter_by(course_id=course.id).order_by(Regrade.id.desc())
    return db.scalars(query).all()


def open_regrades(db: Session, course: Course) -> dict[str, Regrade]:
    """By exercise id."""
    query = select(Regrade).where(Regrade.course_id == course.id, _OPEN)
    return {regrade.exercise_id: regrade for regrade in db.scalars(query)}


def start(db: Session, by: Enrolment, contents: Contents, exercise_id: str) -> Regrade:
    """An exercise has one open regrade at most, which is returned if it is there already."""
    key = Kind.EXERCISE, exercise_id
    if contents.version(key) is None:
        raise Refused("That exercise is not installed, or cannot be loaded. Run `grader check`.")
    lock(db, by.course)
    if regrade := open_regrades(db, by.course).get(exercise_id):
        return regrade
    regrade = Regrade(course_id=by.course_id, exercise_id=exercise_id, author_id=by.user_id)
    queue.start_regrade(db, regrade)
    audit_log.record(db, by.course, by.user, f"Started a regrade of {contents.title(key)}.")
    return regrade


def progress(db: Session, contents: Contents, regrade: Regrade) -> Progress:
    # Jobs are counted first: with none left, the gradings are complete.
    left = db.scalar(select(func.count(Job.id)).filter_by(regrade_id=regrade.id)) or 0
    version = StoredGrading.exercise_version
    counts = select(version, func.count()).where(StoredGrading.regrade_id == regrade.id)
    done = dict(db.execute(counts.group_by(version)).all())
    return Progress(sum(done.values()), left, bool(set(done) - {contents.version(key_of(regrade))}))


def preview(db: Session, course: Course, regrade: Regrade) -> Preview:
    found = select(StoredGrading.submission_id, StoredGrading.score / StoredGrading.max_score)
    rows = db.connection().execute(found.where(StoredGrading.regrade_id == regrade.id))
    students, keys = courses.students(db, course), [key_of(regrade)]
    marks = Marks(db, course, content_ids=[regrade.exercise_id])
    before = moves.fractions(marks, students, keys)
    after = moves.fractions(marks.supposing(dict(rows.all())), students, keys)
    item = marks.policy.items.get(key_of(regrade))
    overridden = marks.count_overridden(item) if item else 0
    return Preview(moves.between(before, after, students), overridden, _count_failed(db, regrade))


def apply(db: Session, by: Enrolment, contents: Contents, regrade: Regrade) -> None:
    """Commits, a few students at a time. If it is cut short, calling it again finishes it."""
    if regrade.applied_at:
        return
    if not regrade.approved_at:
        _approve(db, by, contents, regrade)
    for batch in _batches(db, regrade):
        # A second click may still be here when a later regrade has been applied.
        if not _set_if_open(db, regrade, approved_at=Regrade.approved_at):
            break
        gradings.make_regraded_current(db, regrade.id, batch)
        db.commit()
        time.sleep(_PAUSE_SECONDS)
    unchanged = not progress(db, contents, regrade).out_of_date
    complete = unchanged and not _count_failed(db, regrade)
    if _set_if_open(db, regrade, applied_at=utc_now()) and complete:
        its_item = update(Item).filter_by(
            course_id=regrade.course_id, kind=Kind.EXERCISE, content_id=regrade.exercise_id
        )
        db.execute(its_item.values(version=contents.version(key_of(regrade)), mixed_versions=False))
    db.commit()


def discard(db: Session, by: Enrolment, contents: Contents, regrade: Regrade) -> None:
    if regrade.discarded_at:
        return
    if not _set_if_open(db, regrade, undecided=True, discarded_at=utc_now()):
        raise Refused("This regrade has been applied, or is being applied.")
    db.execute(delete(Job).filter_by(regrade_id=regrade.id))
    what = f"Discarded the regrade of {contents.title(key_of(regrade))}."
    audit_log.record(db, by.course, by.user, what)


def _approve(db: Session, by: Enrolment, contents: Contents, regrade: Regrade) -> None:
    state = progress(db, contents, regrade)
    if state.left:
        raise Refused("This regrade has not finished yet.")
    if state.out_of_date:
        raise Refused("The exercise has changed again. Discard this regrade and start another.")
    moved = preview(db, by.course, regrade).moves
    if _set_if_open(db, regrade, undecided=True, approved_at=utc_now()):
        title, up = contents.title(key_of(regrade)), sum(move.change > 0 for move in moved)
        what = f"Applied the regrade of {title}. Marks: {up} up, {len(moved) - up} down."
        audit_log.record(db, by.course, by.user, what)
        said = [
            (move.enrolment_id, f"Regrade of {title}: score {move.in_words}.") for move in moved
        ]
        audit_log.record_each(db, by.course, by.user, said)
    db.commit()
    db.refresh(regrade)
    if regrade.discarded_at:
        raise Refused("This regrade was discarded.")


def _set_if_open(
    db: Session, regrade: Regrade, *, undecided: bool = False, **values: object
) -> bool:
    statement = update(Regrade).where(Regrade.id == regrade.id, _OPEN)
    if undecided:
        statement = statement.where(Regrade.approved_at.is_(None))
    return db.scalar(statement.values(**values).returning(Regrade.id)) is not None


def _batches(db: Session, regrade: Regrade) -> Iterator[list[int]]:
    """Ids of submissions. A student's are in one batch, so no mark is ever half regraded."""
    regraded = select(StoredGrading.submission_id).filter_by(regrade_id=regrade.id)
    query = select(Submission.enrolment_id, Submission.id).where(Submission.id.in_(regraded))
    rows = db.connection().execute(query.order_by(Submission.enrolment_id)).all()
    batch: list[int] = []
    for _, theirs in groupby(rows, key=lambda row: row[0]):
        batch += [submission_id for _, submission_id in theirs]
        if len(batch) >= BATCH_SIZE:
            yield batch
            batch = []
    if batch:
        yield batch


def _count_failed(db: Session, regrade: Regrade) -> int:
    """Submissions that the regrade passed over, and whose score is from before it began."""
    regraded = select(StoredGrading.submission_id).filter_by(regrade_id=regrade.id)
    passed_over = select(Submission.id).where(Submission.id.not_in(regraded))
    passed_over = passed_over.filter_by(
        course_id=regrade.course_id, exercise_id=regrade.exercise_id, state=State.GRADED
    )
    query = select(func.count(StoredGrading.id)).where(
        StoredGrading.submission_id.in_(passed_over),
        StoredGrading.is_current,
        StoredGrading.graded_at < regrade.created_at,
    )
    return db.scalar(query) or 0
