"""Quizzes in a course: who may take one and when, their attempts, and how the class did."""

from functools import lru_cache

from grader.course.service import Service
from grader.quiz.catalog import Quizzes

_of_catalog = lru_cache(maxsize=4)(Quizzes)


def quizzes_of(service: Service) -> Quizzes:
    return _of_catalog(service.catalog)
