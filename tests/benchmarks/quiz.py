"""Time opening and marking each shipped quiz by itself, and then the quiz pages over HTTP."""

import statistics
import time

import msgspec

from grader.judge.catalog import Catalog
from grader.quiz.catalog import Quizzes
from grader.quiz.html import form_of, review_of
from grader.quiz.marking import mark
from grader.quiz.responses import key_of
from grader.quiz.variants import Variant
from tests.benchmarks import quiz_pages

STUDENTS = 100


def opening(quiz, seed):
    variant = quiz.draw(seed)
    for question in variant.questions:
        form_of(question)
    return msgspec.json.encode(variant)


def marking(stored):
    questions = msgspec.json.decode(stored, type=Variant).questions
    return [(question, mark(question, key_of(question))) for question in questions]


def solutions(marked):
    return [review_of(question, result) for question, result in marked]


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def main():
    print(f"CPU ms for {STUDENTS} students, as median / worst")
    for quiz in Quizzes(Catalog()).all():
        stored, first = timed(opening, quiz, "first")
        times = {"open": [], "mark": [], "solutions": []}
        for student in range(STUDENTS):
            stored, to_open = timed(opening, quiz, str(student))
            marked, to_mark = timed(marking, stored)
            _, to_explain = timed(solutions, marked)
            for each, taken in zip(times.values(), (to_open, to_mark, to_explain), strict=True):
                each.append(taken)
        figures = "  ".join(
            f"{name} {statistics.median(each):4.1f} / {max(each):4.1f}"
            for name, each in times.items()
        )
        size = f"{len(quiz.entries):2} questions, {len(stored) / 1000:2.0f} kB"
        print(f"{quiz.id:20} {size}  {figures}  first open {first:3.0f}")


if __name__ == "__main__":
    main()
    quiz_pages.main()
