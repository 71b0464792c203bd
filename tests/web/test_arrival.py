"""Deadlines go by when a request arrived, however long it then waited for its turn."""

from datetime import timedelta

import pytest
from flask import request

from grader.web.admission import ARRIVED_AT
from tests.course import quizzing
from tests.course.quizzing import QUIZ, in_
from tests.course.world import RIGHT
from tests.web.idle import idle_workers  # noqa: F401

pytestmark = pytest.mark.usefixtures("idle_workers")


@pytest.fixture
def send(app, world, client_of):
    """Posts as the student, in a request that has been waiting since `arrived`."""
    moments = []

    @app.before_request
    def backdate():
        if request.method == "POST":
            request.environ[ARRIVED_AT] = moments.pop()

    def post(url, arrived, **fields):
        moments.append(arrived)
        return client_of(world.student).send(f"/c/ml/{url}", **fields)

    return post


def test_a_submission_is_on_time_if_it_arrived_on_time(world, send):
    world.assign("gini", due_at=in_(minutes=-2))
    send("exercises/gini", in_(minutes=-3), code=RIGHT, script=True)
    world.grade_all()
    assert world.mark().points == 10


@pytest.mark.parametrize("ending", ["time-up", "hand-in"])
def test_a_save_that_was_overtaken_by_the_end_still_counts(world, send, ending):
    quizzing.assign(world, due_at=in_(minutes=-2))
    send(f"quizzes/{QUIZ}", in_(minutes=-10))
    (attempt,) = quizzing.standing_of(world).graded
    url, second = f"quizzes/{QUIZ}/attempts/{attempt.id}", timedelta(seconds=1)
    first, other = list(quizzing.keys(attempt).items())[:2]

    def save(answer, arrived):
        send(url, arrived, **{f"answer.{answer[0]}": list(answer[1]), f"shown.{answer[0]}": "[]"})

    send(url, attempt.ends_at + 2 * second, action=ending)
    save(first, attempt.ends_at + second)
    save(other, attempt.ends_at + 3 * second)
    assert quizzing.mark(world).fraction == pytest.approx(1 / len(attempt.answers))
