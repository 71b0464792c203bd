"""Start an attempt, save its answers and hand it in."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlalchemy.orm import Session

from grader.course.errors import Refused
from grader.course.locks import lock
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment
from grader.course.models.quizzes import QuizAttempt, SavedAnswer
from grader.course.quizzes.standing import Standing
from grader.course.throttle import Throttle
from grader.judge.catalog import is_shipped
from grader.quiz.marking import Result, mark
from grader.quiz.quiz import Quiz
from grader.quiz.responses import MAX_OPTIONS, MAX_TYPED_CHARS

RECENT_PRACTICE_KEPT = 5
MAX_STARTS_PER_MINUTE = 20
# A time far in the future would shut out the answers that follow it.
_MAX_AHEAD_MS = 60_000


@dataclass(frozen=True)
class Change:
    response: Sequence[str]
    given_ms: int | None = None  # None for "just now"


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def start_throttle() -> Throttle:
    """For a door to count each user's starts with, since every one draws and stores a variant."""
    message = f"The limit is {MAX_STARTS_PER_MINUTE} quiz starts a minute. Wait a moment."
    return Throttle(MAX_STARTS_PER_MINUTE, 60, message)


def locked_standing(
    db: Session, student: Enrolment, quiz_id: str, now: datetime, *, shipped: bool
) -> Standing:
    """For a request that writes. The student's other requests wait until this one commits."""
    lock(db, student)
    return Standing(db, student, quiz_id, now, shipped=shipped)


def start(
    db: Session,
    student: Enrolment,
    quiz: Quiz,
    *,
    practice: bool = False,
    seed: str | None = None,
    now: datetime | None = None,
) -> QuizAttempt:
    """Commits. An attempt that is still running is returned in place of a new one."""
    variant = quiz.draw(seed or secrets.token_hex(16))  # first, so that no one waits for it
    standing = locked_standing(
        db, student, quiz.id, now or utc_now(), shipped=is_shipped(quiz.folder)
    )
    attempt = standing.running(practice=practice)
    if practice and not standing.sees_solutions:
        db.rollback()
        raise Refused("This quiz opens for practice once its solutions are released to you.")
    if not practice and not attempt and (reason := standing.why_no_attempt):
        db.rollback()
        raise Refused(reason)
    if attempt is None:
        attempt = QuizAttempt(
            course_id=student.course_id,
            enrolment_id=student.id,
            quiz_id=quiz.id,
            item_id=None if practice else standing.terms.item_id,
            begun_as_practice=practice,
            started_at=standing.now,
            answered_at=standing.now,
            ends_at=None if practice else standing.would_end_at,
            variant_json=msgspec.json.encode(variant).decode(),
        )
        _store(attempt, {each.id: SavedAnswer(mark(each, ())) for each in variant.questions})
        db.add(attempt)
        if practice:
            _prune(db, [each for each in standing.practice if each.begun_as_practice])
    db.commit()
    return attempt


def save(attempt: QuizAttempt, changes: Mapping[str, Change], now: datetime) -> None:
    """Keep each answer as it came, readable or not, if it arrived before the attempt was over."""
    if not attempt.takes_answers(now) or not changes:
        return
    answers = attempt.answers
    for question in attempt.variant.questions:
        old, change = answers[question.id], changes.get(question.id)
        if change is None or old.checked:
            continue
        just_now = max(milliseconds(now), old.given_ms + 1)
        given_ms = just_now if change.given_ms is None else change.given_ms
        given_ms = min(given_ms, just_now + _MAX_AHEAD_MS)
        if given_ms <= old.given_ms:
            continue
        response = _bounded(change.response)
        answers[question.id] = SavedAnswer(mark(question, response), response, given_ms)
        if response != old.response:
            last_second = attempt.ends_at - timedelta(seconds=1) if attempt.ends_at else now
            attempt.answered_at = max(attempt.answered_at, min(now, last_second))
    _store(attempt, answers)


def come_too_late(attempt: QuizAttempt, changes: Mapping[str, Change], now: datetime) -> bool:
    """Whether any of them would have changed an answer, had the attempt not been over."""
    answers = {} if attempt.takes_answers(now) else attempt.answers
    return any(
        _bounded(change.response) != old.response
        and (change.given_ms is None or change.given_ms > old.given_ms)
        for name, old in answers.items()
        if (change := changes.get(name))
    )


def unreadable(attempt: QuizAttempt) -> dict[str, str]:
    """What is wrong with each answer that cannot be read, by its question's id."""
    marks = {question_id: answer.mark for question_id, answer in attempt.answers.items()}
    return {name: each.message for name, each in marks.items() if each.result is Result.UNREADABLE}


def hand_in(attempt: QuizAttempt, now: datetime) -> None:
    """While there is time to put it right, an unreadable answer keeps the attempt running."""
    if not end_if_due(attempt, now) and not unreadable(attempt):
        attempt.handed_in_at = now


def end_if_due(attempt: QuizAttempt, now: datetime) -> bool:
    """For when the browser has sent its last answer. Says whether the attempt is now over."""
    if not attempt.is_over(now) and attempt.ends_at and attempt.ends_at <= now:
        attempt.handed_in_at = now
    return attempt.is_over(now)


def check(attempt: QuizAttempt, question_ids: Collection[str], now: datetime) -> None:
    """In practice, settle these answers so that their solutions can be shown."""
    if attempt.item_id:
        raise Refused("Answers in a graded attempt cannot be checked one by one.")
    if attempt.is_over(now):
        return
    answers = attempt.answers
    for name in answers.keys() & set(question_ids) - unreadable(attempt).keys():
        answers[name] = msgspec.structs.replace(answers[name], checked=True)
    _store(attempt, answers)
    if all(each.checked for each in answers.values()):
        attempt.handed_in_at = now


def give_up(attempt: QuizAttempt, now: datetime) -> None:
    """End a practice attempt as it stands, to make way for a new variant."""
    if not attempt.item_id and not attempt.is_over(now):
        attempt.handed_in_at = now


def _bounded(response: Sequence[str]) -> tuple[str, ...]:
    """One more than may be read is kept, so that too long an answer is still told so."""
    kept = tuple(value[: MAX_TYPED_CHARS + 1] for value in response[: MAX_OPTIONS + 1])
    return kept if any(kept) else ()


def _store(attempt: QuizAttempt, answers: dict[str, SavedAnswer]) -> None:
    marks = [each.mark for each in answers.values()]
    attempt.answers_json = msgspec.json.encode(answers).decode()
    attempt.fraction = sum(each.points for each in marks) / sum(each.max_points for each in marks)


def _prune(db: Session, newest_first: list[QuizAttempt]) -> None:
    """Keep the first, which statistics use, the best, and the latest few."""
    best = max(reversed(newest_first), key=lambda each: each.fraction, default=None)
    for each in newest_first[RECENT_PRACTICE_KEPT - 1 : -1]:
        if each is not best:
            db.delete(each)
