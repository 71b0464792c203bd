"""Grow the demo into a whole term's course, by copying real gradings in bulk.

Every exercise and quiz is assigned, one assignment a week. Each student makes 100 submissions over
nine in ten of the exercises, solves three in four of those, and takes each quiz once.
"""

import random
from collections import defaultdict
from datetime import timedelta
from itertools import islice

from sqlalchemy import func, insert, select

from grader.course import courses, queue
from grader.course.demo.build import build_demo
from grader.course.demo.steps.quizzes import made_up_response
from grader.course.models.assignments import Assignment, Item, Kind
from grader.course.models.base import utc_now
from grader.course.models.people import Enrolment, Role, User
from grader.course.models.quizzes import QuizAttempt
from grader.course.models.submissions import Regrade, StoredFeedback, StoredGrading, Submission
from grader.course.quizzes import quizzes_of, taking
from grader.course.submissions import submit
from grader.course.terms import Policy
from grader.course.work import run_next
from tests.judging import WRONG_SOLUTIONS

SUBMISSIONS_EACH = 100
WRONG_ANSWERS_EACH = 6


def build(service, class_size):
    build_demo(service)
    rng, now = random.Random(1), utc_now()
    with service.session() as db:
        course = courses.course_by_slug(db, "demo")
        items = assign_the_rest(db, service, course, now)
        right, wrong, quiz_attempts = originals(db, service, course, rng, now)
        students = enrol(db, course, class_size - courses.count_students(db, course))
        everyone = [each.id for each in courses.students(db, course)]
        plan = []
        for student in everyone:
            tried = rng.sample(sorted(right), round(0.9 * len(right)))
            repeats = rng.choices(tried, k=SUBMISSIONS_EACH - len(tried))
            for exercise_id in tried:
                item = items[Kind.EXERCISE, exercise_id]
                moment = min(item.assignment.due_at, now) - timedelta(days=rng.uniform(0.2, 6))
                moment += timedelta(days=2 * (rng.random() < 0.1 and moment < now - timedelta(3)))
                answers = rng.choices(wrong[exercise_id], k=1 + repeats.count(exercise_id))
                if rng.random() < 0.75:
                    answers[-1] = rng.choice(right[exercise_id])
                for number, answer in enumerate(answers):
                    plan.append((moment + timedelta(minutes=9 * number), student, item.id, answer))
        copy_submissions(db, sorted(plan, key=lambda each: each[0]))
        copy_into_regrade(db)
        for quiz_id, attempts in quiz_attempts.items():
            item_id = items[Kind.QUIZ, quiz_id].id
            rows = [
                rng.choice(attempts) | {"enrolment_id": s, "item_id": item_id} for s in students
            ]
            db.execute(insert(QuizAttempt.__table__), rows)
        db.commit()


def assign_the_rest(db, service, course, now):
    assigned = Policy(db, course).items
    contents = [(Kind.EXERCISE, each.id) for each in service.catalog.exercises()]
    contents += [(Kind.QUIZ, each) for each in quizzes_of(service).ids]
    rest = [key for key in contents if key not in assigned]
    for week in range(10):
        items = [Item(course_id=course.id, kind=k, content_id=name) for k, name in rest[week::10]]
        due_at = now - timedelta(weeks=9 - week)
        terms = {"due_at": due_at, "late_days": 3, "late_percent_per_day": 10}
        db.add(Assignment(course_id=course.id, title=f"Week {week + 1}", items=items, **terms))
    db.commit()
    return Policy(db, course).items


def originals(db, service, course, rng, now):
    """Rows to copy: the instructor's own work, graded as any other is."""
    author = db.scalars(select(Enrolment).filter_by(role=Role.INSTRUCTOR)).first()
    moment = now - timedelta(days=90)
    for exercise in service.catalog.exercises():
        files = [file for file in WRONG_SOLUTIONS if file.parent.name == exercise.id]
        slips = [file.read_text() for file in files[:WRONG_ANSWERS_EACH]]
        barely_begun = f"{exercise.starter}# to do\n"
        for source in [exercise.solutions["reference.py"], barely_begun, *slips]:
            moment += timedelta(minutes=2)
            submit(db, author, exercise, {"solution.py": source}, now=moment)
    while run_next(service, queue.QUICK) or run_next(service, queue.SLOW):
        pass
    db.expire_all()
    right, wrong = defaultdict(list), defaultdict(list)
    graded = select(Submission, StoredGrading).join(StoredGrading).where(StoredGrading.is_current)
    for submission, grading in db.execute(graded.where(Submission.enrolment_id == author.id)):
        rows = [each and columns(each) for each in (submission, grading, grading.feedback)]
        (right if submission.fraction == 1 else wrong)[submission.exercise_id].append(rows)
    quiz_attempts = defaultdict(list)
    for quiz in quizzes_of(service).all():
        for number in range(8):
            moment += timedelta(minutes=2)
            attempt = taking.start(db, author, quiz, seed=str(number), now=moment)
            responses = {q.id: made_up_response(q, 0.7, rng) for q in attempt.variant.questions}
            taking.save(attempt, {q: taking.Change(r) for q, r in responses.items()}, moment)
            taking.hand_in(attempt, moment)
            db.commit()
            quiz_attempts[quiz.id].append(columns(attempt) | {"begun_as_practice": False})
            db.delete(attempt)  # or the attempt limit would stop the next
            db.commit()
    return right, wrong, quiz_attempts


def columns(row):
    return {each.key: getattr(row, each.key) for each in row.__table__.c if each.key != "id"}


def enrol(db, course, count):
    people = [User(name=f"Student {n:05}", email=f"copy{n}@example.edu") for n in range(count)]
    students = [
        Enrolment(course=course, user=user, role=Role.STUDENT, section=f"Lab {'ABCDEFGH'[n % 8]}")
        for n, user in enumerate(people)
    ]
    db.add_all(students)
    db.commit()
    return [each.id for each in students]


def copy_into_regrade(db):
    """Give the demo's regrade, which awaits a decision, a grading for each copied submission."""
    regrade = db.scalars(select(Regrade)).one()
    done = select(StoredGrading.submission_id).filter_by(regrade_id=regrade.id)
    query = select(StoredGrading).join(Submission).filter_by(exercise_id=regrade.exercise_id)
    missing = db.scalars(query.where(Submission.id.not_in(done))).all()
    rows = [columns(each) | {"regrade_id": regrade.id, "is_current": False} for each in missing]
    db.execute(insert(StoredGrading.__table__), rows)


def copy_submissions(db, plan):
    """In the order of arrival, so that one student's rows lie as far apart as they really do."""
    first = 1 + max(db.scalar(select(func.max(each.id))) for each in (Submission, StoredGrading))
    numbered = enumerate(plan, start=first)
    while batch := list(islice(numbered, 20_000)):
        rows = {Submission: [], StoredGrading: [], StoredFeedback: []}
        for number, (moment, student, item_id, (submission, grading, feedback)) in batch:
            own = {"enrolment_id": student, "item_id": item_id, "received_at": moment}
            rows[Submission].append(submission | own | {"id": number})
            rows[StoredGrading].append(grading | {"id": number, "submission_id": number})
            if feedback:
                rows[StoredFeedback].append(feedback | {"grading_id": number})
        for model, its_rows in rows.items():
            db.execute(insert(model.__table__), its_rows)
        db.commit()
