"""Time a class taking a ten-question quiz from `grader serve`, and then its statistics page.

Opening is the press on Start and the page that follows. Marking is a hand-in that carries all ten
answers. Give a number for a class of another size.
"""

import http.client
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from flask import session
from flask_wtf.csrf import generate_csrf

from grader.course import accounts
from grader.course.demo.steps.quizzes import made_up_response
from grader.course.models.quizzes import QuizAttempt
from grader.course.service import Service
from grader.course.workers import Workers
from grader.web.app import create_app
from tests.course.quizzing import assign, in_
from tests.course.world import World
from tests.web.helpers import running

QUIZ = "trees-and-forests"
FRONT = f"/c/ml/quizzes/{QUIZ}"


class Visitor:
    def __init__(self, app, address, enrolment):
        with app.test_request_context():
            session["_user_id"] = accounts.sign_in_token(enrolment.user)
            self.token = generate_csrf()
            cookie = app.session_interface.get_signing_serializer(app).dumps(dict(session))
        self.headers = {
            "Cookie": f"{app.config['SESSION_COOKIE_NAME']}={cookie}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc)

    def ask(self, url, fields=None, accept="text/html"):
        """Gives the address that the reply leads to, if any."""
        body = fields and urlencode({"csrf_token": self.token, **fields}, doseq=True)
        self.connection.request(
            "POST" if body else "GET", url, body, self.headers | {"Accept": accept}
        )
        response = self.connection.getresponse()
        response.read()
        assert response.status in (200, 303), (url, response.status)
        return response.getheader("Location")


def take(visitor, db, rng, timed):
    with timed("open"):
        url = visitor.ask(FRONT, {"mode": "graded"})
        visitor.ask(url)
    questions = db.get(QuizAttempt, int(url.rpartition("/")[2])).variant.questions
    assert len(questions) == 10
    skill, fields = rng.random(), {}
    for each in questions:
        fields[f"answer.{each.id}"] = made_up_response(each, skill, rng)
        fields[f"given.{each.id}"] = round(1000 * time.time())
    with timed("save one answer"):
        visitor.ask(url, dict(list(fields.items())[:2]), "application/json")
    with timed("mark"):
        visitor.ask(url, fields | {"action": "hand-in"}, "application/json")
    with timed("result, with solutions"):
        visitor.ask(url)


def main():
    class_size = int(sys.argv[1]) if sys.argv[1:] else 600
    times, rng = defaultdict(list), random.Random(1)

    @contextmanager
    def timed(name):
        start = time.perf_counter()
        yield
        times[name].append(1000 * (time.perf_counter() - start))

    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        world, app = World(service), create_app(service, Workers(service))
        assign(world, QUIZ, 30, in_(days=-1), due_at=in_(days=1), attempt_limit=1)
        students = [world.person(f"Student{number}") for number in range(class_size)]
        with running("serve", env=os.environ | {"GRADER_DATA": folder}) as (_, address):
            for student in students:
                visitor = Visitor(app, address, student)
                take(visitor, world.db, rng, timed)
                visitor.connection.close()
            instructor = Visitor(app, address, world.instructor)
            for _ in range(20):
                with timed("statistics"):
                    instructor.ask(f"{FRONT}/results")
            instructor.connection.close()
    print(f"\nWall ms over HTTP, {class_size} students\n{'':24}{'median':>8}{'95%':>8}{'first':>8}")
    for name, each in times.items():
        slow = quantiles(each, n=20, method="inclusive")[-1]
        print(f"{name:24}{median(each):8.1f}{slow:8.1f}{each[0]:8.1f}")


if __name__ == "__main__":
    main()
