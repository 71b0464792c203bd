import shutil

import pytest

from grader import bundled
from grader.course import courses
from grader.course.models.assignments import Assignment, Extension, Item, Kind
from grader.course.models.base import utc_now
from grader.course.progress import Progress
from grader.course.quizzes import taking
from grader.judge.catalog import Catalog
from tests.course import quizzing
from tests.course.quizzing import QUIZ, in_
from tests.course.world import WRONG
from tests.web.idle import idle_workers  # noqa: F401

pytestmark = pytest.mark.usefixtures("idle_workers")


@pytest.fixture
def elsewhere(world):
    """The student's place in a second course, which has no assignments."""
    enrolment = courses.enrol(
        world.db, courses.create_course(world.db, "b", "B"), world.student.user
    )
    world.db.commit()
    return enrolment


def practises(client, slug, quiz_id=QUIZ):
    return "/attempts/" in client.send(f"/c/{slug}/quizzes/{quiz_id}", mode="practice").location


@pytest.mark.parametrize(
    ("days", "limit", "allowed"),
    [
        ({"opens_at": 1}, None, False),
        ({"withhold_until": 1}, None, False),
        ({"due_at": 1}, 3, False),
        ({"due_at": -1}, 3, True),
        ({"due_at": 1}, None, True),
    ],
)
def test_an_exercise_is_no_practice_while_another_course_guards_it(
    world, client_of, elsewhere, days, limit, allowed
):
    world.assign("gini", attempt_limit=limit, **{term: in_(days=n) for term, n in days.items()})
    sam, url = client_of(world.student), "/c/b/exercises/gini"
    assert (url + '"' in sam.get("/c/b/").text) is allowed
    assert sam.send(url, code=WRONG, action="run").status_code == (200 if allowed else 404)
    assert client_of(world.person("Kim", course=elsewhere.course)).get(url).status_code == 200


@pytest.mark.parametrize("released_here", [False, True])
def test_a_quiz_is_no_practice_until_every_course_has_released_it(
    world, client_of, elsewhere, released_here
):
    exam = quizzing.assign(world, due_at=in_(days=-1), solutions_at=in_(hours=-1))
    if released_here:
        here = {"course_id": elsewhere.course_id}
        item = Item(**here, kind=Kind.QUIZ, content_id=QUIZ, solutions_at=in_(days=-1))
        world.add(Assignment(**here, title="Old", items=[item]))
    sam = client_of(world.student)
    begun = sam.send(f"/c/b/quizzes/{QUIZ}", mode="practice").location
    assert sam.get(begun).status_code == 200
    world.add(Extension(enrolment_id=world.student.id, assignment_id=exam.id, due_at=in_(days=1)))
    assert sam.get(begun).status_code == 404
    assert not practises(sam, "b")


def test_other_courses_cost_one_query(world, elsewhere, queries):
    world.assign("gini", "entropy", attempt_limit=1)
    with queries() as statements:
        Progress(world.db, world.service.catalog, elsewhere, utc_now())
    assert sum("enrolments.user_id =" in each for each in statements) == 1


def test_own_content_reaches_students_only_once_it_is_assigned(world, client_of, tmp_path):
    for name in ("gini", QUIZ):
        shutil.copytree(bundled.EXERCISES / name, tmp_path / "own" / name)
    world.service.catalog = Catalog([tmp_path / "own"])
    sam, ida = client_of(world.student), client_of(world.instructor)
    urls = ["/c/ml/exercises/gini", f"/c/ml/quizzes/{QUIZ}"]
    assert [sam.get(url).status_code for url in urls] == [404, 404]
    assert [ida.get(url).status_code for url in urls] == [200, 200]
    assert (practises(sam, "ml"), practises(ida, "ml")) == (False, True)
    assert "once they are in an assignment" in ida.get("/c/ml/").text
    assert not any(url + '"' in sam.get("/c/ml/").text for url in urls)
    world.assign("gini")
    quizzing.assign(world)
    assert [sam.get(url).status_code for url in urls] == [200, 200]
    assert "once they are in an assignment" not in ida.get("/c/ml/").text


def test_quiz_starts_are_limited(world, client_of):
    sam = client_of(world.student)
    assert all(practises(sam, "ml") for _ in range(taking.MAX_STARTS_PER_MINUTE))
    refused = sam.send(f"/c/ml/quizzes/{QUIZ}", mode="practice")
    assert "quiz starts a minute" in sam.get(refused.location).text
    assert practises(client_of(world.person("Kim")), "ml")
