from datetime import timedelta

import pytest

from grader.course import courses
from grader.course.models.assignments import Assignment, Kind, Override
from grader.course.models.base import utc_now
from grader.course.models.people import Role
from tests.course.world import RIGHT, WRONG

DASHBOARD = "/c/ml/dashboard"
PAGES = ["", "/misconceptions", "/stuck", "/not-started", "/marks", "/exercises/gini"]


@pytest.fixture
def staff(world, app, client_of):
    app.extensions["workers"].stop()  # these tests grade in their own thread
    return client_of(world.assistant)


def hand_in(world, code, student=None):
    submission = world.submit(code, student)
    world.grade_all()
    return submission


def test_a_misconception_links_to_the_work_until_it_is_put_right(world, staff):
    wrong = hand_in(world, WRONG)
    for page in ("", "/misconceptions", "/exercises/gini"):
        text = staff.get(DASHBOARD + page).text
        assert "Impurity is the chance that they differ" in text
        assert f'href="/c/ml/submissions/{wrong.id}">Sam<' in text
    hand_in(world, RIGHT)
    assert "missing-one-minus" not in staff.get(DASHBOARD).text


def test_the_grid_shows_todays_marks_and_opens_exercises_and_quizzes(world, staff):
    item = world.assign("gini").items[0]
    world.assign("metrics", kind=Kind.QUIZ)
    hand_in(world, RIGHT)
    cell = f'/students/{world.student.id}/exercises/gini" class='
    assert cell + '"is-good"' in staff.get(f"{DASHBOARD}/marks").text
    world.add(Override(enrolment_id=world.student.id, item_id=item.id, fraction=0.5, reason="Why"))
    text = staff.get(f"{DASHBOARD}/marks").text
    assert cell + '"is-partial"' in text
    assert f"/quizzes/metrics/students/{world.student.id}" in text


def test_staff_alone_see_what_changed_and_code_stays_text(world, staff, client_of):
    hand_in(world, WRONG)
    later = hand_in(world, RIGHT + "# <script>\n")
    for url in (
        f"{DASHBOARD}/students/{world.student.id}/changes/gini",
        f"/c/ml/submissions/{later.id}",
    ):
        text = staff.get(url).text
        assert "<del><i>5</i>−     return np.sum(" in text
        assert "+ # &lt;script&gt;</ins>" in text
    assert "<del>" not in client_of(world.student).get(f"/c/ml/submissions/{later.id}").text


def test_another_courses_students_and_assignments_are_not_found(world, staff):
    other = courses.create_course(world.db, "other", "Other")
    stranger = world.person("Olga", Role.STUDENT, other)
    assignment = world.add(Assignment(course_id=other.id, title="Theirs"))
    for page in (f"/students/{stranger.id}", f"/students/{stranger.id}/changes/gini"):
        assert staff.get(DASHBOARD + page).status_code == 404
    assert staff.get(f"{DASHBOARD}?assignment={assignment.id}").status_code == 404


@pytest.mark.parametrize("query", ["section=none", "page=99", "assignment=x", "search=%25"])
def test_an_odd_filter_is_no_error(world, staff, query):
    hand_in(world, WRONG)
    assert {staff.get(f"{DASHBOARD}{page}?{query}").status_code for page in PAGES} == {200}


def test_no_pages_query_count_grows_with_the_class(world, staff, queries):
    world.assign("gini", "entropy")

    def counts_after_adding(names):
        for name in names:
            student = world.person(name)
            for code in (WRONG, WRONG, f"def {name}("):
                hand_in(world, code, student)
        for page in PAGES:
            with queries() as statements:
                assert staff.get(DASHBOARD + page).status_code == 200
            yield len(statements)

    assert list(counts_after_adding("A")) == list(counts_after_adding("BCDE"))


def test_the_home_page_shows_quizzes_and_what_an_exercise_builds_on(world, staff, client_of):
    hand_in(world, RIGHT)
    text = client_of(world.student).get("/c/ml/").text
    assert 'href="/c/ml/quizzes/metrics"' in text
    assert 'Gini impurity</a>&nbsp;<span class="tick"' in text


def test_the_home_page_gives_away_no_withheld_score_or_hidden_exercise(world, staff, client_of):
    world.assign("gini", "entropy", "cart", withhold_until=utc_now() + timedelta(days=1))
    hand_in(world, RIGHT)
    text = client_of(world.student).get("/c/ml/").text
    assert "0 of 3 exercises solved" in text and 'class="tick"' not in text
    assert "The best split" not in text
