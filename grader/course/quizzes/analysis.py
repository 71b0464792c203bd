"""How a class did on each question of a quiz, from each student's first finished attempt."""

import statistics
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.attempts.quizzes import IS_OVER
from grader.course.models.people import Course, Enrolment, Role
from grader.course.models.quizzes import QuizAttempt, decode_answers
from grader.quiz.marking import Mark, Result
from grader.quiz.variants import Question

MIN_FOR_DISCRIMINATION = 5
MIN_FOR_WARNING = 30  # with fewer students, chance alone would raise several
WEAK_DISCRIMINATION = 0.2
WRONG_ANSWERS_SHOWN = 8


@dataclass(frozen=True)
class WrongAnswerCount:
    name: str  # plain text, which may be a student's own
    students: int
    hint: str  # Markdown, as one of them was told it


@dataclass(frozen=True)
class QuestionAnalysis:
    example: Question
    students: int
    mean_credit: float  # its difficulty, from 0 to 1: the lower, the harder
    discrimination: float | None  # its correlation with the rest of the quiz
    results: Counter[Result]
    wrong_answers: list[WrongAnswerCount]  # the commonest first
    rarer_wrong_answers: int

    @property
    def warning(self) -> str:
        if self.discrimination is None or self.students < MIN_FOR_WARNING:
            return ""
        if self.discrimination < 0:
            return "Check the key"
        return "Weak" if self.discrimination < WEAK_DISCRIMINATION else ""


@dataclass(frozen=True)
class Analysis:
    fractions: list[float]  # one for each student
    running: int
    questions: list[QuestionAnalysis]

    @property
    def mean(self) -> float:
        return statistics.fmean(self.fractions)

    @property
    def median(self) -> float:
        return statistics.median(self.fractions)


def analyse(db: Session, course: Course, quiz_id: str, item_id: int | None) -> Analysis:
    """Of the item's attempts, or with no item, of practice. Staff and the dropped are left out."""
    attempts = (
        select(QuizAttempt.id)
        .filter_by(course_id=course.id, quiz_id=quiz_id, item_id=item_id)
        .join(Enrolment)
        .where(Enrolment.role == Role.STUDENT, ~Enrolment.dropped)
    )
    running = db.scalar(attempts.with_only_columns(func.count(QuizAttempt.id)).where(~IS_OVER))
    firsts = attempts.with_only_columns(func.min(QuizAttempt.id)).where(IS_OVER)
    rows = db.execute(
        select(QuizAttempt.id, QuizAttempt.fraction, QuizAttempt.answers_json)
        .where(QuizAttempt.id.in_(firsts.group_by(QuizAttempt.enrolment_id).correlate(None)))
        .order_by(QuizAttempt.id.desc())
    ).all()
    # An edit to the quiz may have added or removed questions, so each has its own takers.
    takers: dict[str, list[tuple[Mark, float]]] = {}
    examples: dict[str, Question] = {}
    for attempt_id, _, answers_json in rows:
        answers = decode_answers(answers_json)
        total = sum(each.mark.points for each in answers.values())
        for name, answer in answers.items():
            takers.setdefault(name, []).append((answer.mark, total - answer.mark.points))
        if len(takers) > len(examples):
            questions = db.get_one(QuizAttempt, attempt_id).variant.questions
            examples = {each.id: each for each in questions} | examples
    return Analysis(
        [row.fraction for row in rows],
        running or 0,
        [_of_question(examples[name], each) for name, each in takers.items()],
    )


def _of_question(example: Question, takers: list[tuple[Mark, float]]) -> QuestionAnalysis:
    """Each taker is their mark on the question, and their points on the others."""
    marks = [mark for mark, _ in takers]
    credits = [mark.points / mark.max_points for mark in marks]
    rests = [round(rest, 6) for _, rest in takers]
    measurable = len(marks) >= MIN_FOR_DISCRIMINATION and len({*credits}) > 1 < len({*rests})
    wrong = Counter(name for mark in marks for name in mark.wrong_answers)
    hints = {each.id: each.message for mark in marks for each in mark.diagnoses}
    return QuestionAnalysis(
        example,
        len(marks),
        statistics.fmean(credits),
        statistics.correlation(credits, rests) if measurable else None,
        Counter(mark.result for mark in marks),
        [
            WrongAnswerCount(name, count, hints.get(name, ""))
            for name, count in wrong.most_common(WRONG_ANSWERS_SHOWN)
        ],
        max(len(wrong) - WRONG_ANSWERS_SHOWN, 0),
    )
