import subprocess
import sys
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from grader.course import courses, gradings
from grader.course.dashboard.activity import not_started, submissions_by_day
from grader.course.dashboard.clusters import Behaviour, Clusterer
from grader.course.dashboard.exercise import ExerciseReport
from grader.course.dashboard.health import queue_health
from grader.course.dashboard.overview import Overview
from grader.course.dashboard.scope import Scope
from grader.course.demo.answers import odd_answers
from grader.course.demo.build import build_demo
from grader.course.models.base import utc_now
from grader.report import statistics
from tests.course.world import PARTLY_RIGHT, RIGHT, WRONG


def scope(world, **filters):
    return Scope(world.db, world.service.catalog, world.course, **filters)


def report(world):
    return ExerciseReport(scope(world), world.service.catalog.exercise("gini"))


def work(world, name, *answers, section=""):
    student = world.person(name)
    student.section = section
    student.submission_ids = [world.submit(each, student).id for each in answers]
    world.grade_all()
    return student


def holders(mistakes):
    return [(each.id, {a.enrolment_id for a in each.attempts}) for each in mistakes]


def settled(ask):
    """What `ask` gives once clustering is done."""
    for _ in range(1200):
        answer, merging = ask()
        if not merging:
            return answer
        time.sleep(0.05)
    pytest.fail("clustering never finished")


def test_a_misconception_counts_each_student_who_still_holds_it_once(world):
    ann, bo = work(world, "Ann", WRONG, WRONG), work(world, "Bo", PARTLY_RIGHT, WRONG)
    cy = work(world, "Cy", WRONG, PARTLY_RIGHT)
    work(world, "Di", WRONG, RIGHT, WRONG)
    mistakes = Overview(scope(world)).mistakes
    assert holders(mistakes) == [("missing-one-minus", {ann.id, bo.id}), ("empty-input", {cy.id})]
    assert holders(report(world).mistakes) == holders(mistakes)
    assert mistakes[0].hint.startswith("You return the chance")


def test_the_figures_are_those_of_the_offline_report(world):
    students = [
        work(world, f"S{n}", a) for n, a in enumerate([RIGHT, WRONG, PARTLY_RIGHT, "def ("])
    ]
    stored = [gradings.current(world.db, each.submission_ids[0]) for each in students]
    records = [statistics.record_of(s.result, s.feedback and s.feedback.result) for s in stored]
    (offline,) = statistics.exercise_summaries(records)
    summary = next(each for each in Overview(scope(world)).summaries if each.content.id == "gini")
    assert report(world).checks == offline.checks
    assert report(world).scores == summary.scores == offline.scores
    assert summary.unexplained == offline.undiagnosed == 1


def test_staff_and_dropped_students_are_in_no_figure(world):
    work(world, "Drew", WRONG, WRONG, WRONG).dropped = True
    world.submit(WRONG, world.assistant)
    world.grade_all()
    overview, now = Overview(scope(world)), utc_now()
    assert (overview.mistakes, overview.stuck, report(world).scores.students) == ([], {}, 0)
    assert not any(submissions_by_day(scope(world), now).values())
    assert not_started(scope(world), now) == [(None, [world.student.id])]


def test_filters_keep_one_section_or_assignment(world):
    first, second = world.assign("gini"), world.assign("entropy")
    ann, _ = work(world, "Ann", WRONG, section="A"), work(world, "Bo", WRONG, section="B")
    narrow = scope(world, section="A", assignment_id=first.id)
    assert holders(Overview(narrow).mistakes) == [("missing-one-minus", {ann.id})]
    assert Overview(scope(world, assignment_id=second.id)).mistakes == []
    assert not_started(scope(world, section="A"), utc_now()) == [(first, []), (second, [ann.id])]


def test_stuck_is_three_attempts_in_vain_or_all_that_are_allowed(world):
    ann, bo = work(world, "Ann", *[WRONG] * 3), work(world, "Bo", *[WRONG] * 4)
    cy, _ = work(world, "Cy", WRONG, WRONG), work(world, "Di", *[WRONG] * 3, RIGHT)
    assert list(Overview(scope(world)).stuck) == [bo.id, ann.id]
    world.assign("gini", attempt_limit=2)
    assert list(Overview(scope(world)).stuck) == [bo.id, ann.id, cy.id]


def test_only_assignments_that_take_work_have_students_yet_to_start(world):
    now, day = utc_now(), timedelta(days=1)
    world.assign("gini", opens_at=now + day)
    world.assign("entropy", due_at=now - day)
    late = world.assign("knn-vote", due_at=now - day, late_days=2)
    assert not_started(scope(world), now) == [(late, [world.student.id])]


def test_days_are_those_of_the_courses_zone_when_its_clocks_change(world):
    for day, hour, minute in [(8, 7, 59), (8, 8, 0), (9, 6, 59), (9, 7, 0)]:
        world.submit(now=datetime(2026, 3, day, hour, minute, tzinfo=UTC))
    days = submissions_by_day(scope(world), datetime(2026, 3, 10, 1, tzinfo=UTC))
    assert list(days.items())[-4:] == [
        (date(2026, 3, day), count) for day, count in [(6, 0), (7, 1), (8, 2), (9, 1)]
    ]


def test_the_queue_is_behind_when_a_score_has_waited_long(world):
    submission = world.submit()
    later = submission.received_at + timedelta(minutes=5)
    health = queue_health(world.db, world.course, later)
    assert (health.scores, health.longest_wait, health.behind) == (1, timedelta(minutes=5), True)
    world.grade_all()
    assert not queue_health(world.db, world.course, later).behind


def test_unexplained_answers_are_grouped_at_once_and_similar_ones_merged_later(world):
    squared, capped, cubed = odd_answers("gini")
    for number, answer in enumerate([capped, squared, squared, cubed, "def (", WRONG]):
        work(world, f"S{number}", answer)
    clusterer, found = Clusterer(), report(world)
    clusters, merging = found.clusters(clusterer)
    assert merging and [len(each.attempts) for each in clusters] == [2, 1, 1, 1]
    clusters = settled(lambda: found.clusters(clusterer))
    assert [(len(each.attempts), each.behaviours) for each in clusters] == [(3, 2), (1, 1), (1, 0)]
    assert found.samples(clusters)[0].sources["solution.py"].startswith(squared)


def test_behaviours_of_different_versions_are_never_merged():
    old, alike, new = [
        Behaviour(version, tuple(tokens))
        for version, tokens in [("1", "abcdef"), ("1", "abcdeX"), ("2", "abcdef")]
    ]
    clusterer = Clusterer()
    labels = settled(lambda: clusterer.labels("gini", [old, alike, new]))
    assert labels[old] == labels[alike] != labels[new]


def test_the_demo_has_something_for_each_part_of_the_dashboard(service):
    build_demo(service)
    with service.session() as db:
        demo = Scope(db, service.catalog, courses.course_by_slug(db, "demo"))
        overview = Overview(demo)
        assert len(overview.mistakes) > 5 and overview.stuck
        assert max(each.unexplained for each in overview.summaries) >= 4
        assert all(each.enrolment_ids for each in not_started(demo, utc_now()))
        assert sum(map(bool, submissions_by_day(demo, utc_now()).values())) >= 7


def test_the_server_itself_does_not_import_scikit_learn():
    probe = "import sys, grader.web.views.dashboard; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
