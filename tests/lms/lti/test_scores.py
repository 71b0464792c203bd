import threading
from datetime import datetime, timedelta

import pytest
from sqlalchemy import select, update

from grader.course import corrections, regrades
from grader.course.contents import contents_of
from grader.course.models.assignments import Kind
from grader.course.models.base import utc_now
from grader.course.models.lti import LmsCourse, Score, SenderLease
from grader.course.models.quizzes import GRACE, QuizAttempt
from grader.course.models.submissions import Submission
from grader.lms.lti import columns, delivery, keys, scores, status
from grader.lms.lti.changes import Changes
from grader.lms.lti.sender import Sender
from grader.lms.lti.services import Services
from tests.course.world import RIGHT, WRONG
from tests.lms.lti.campus import eventually
from tests.web.helpers import running


@pytest.fixture
def sam(campus, lms, world):
    """The LMS's side of `world.student`."""
    person = lms.add("Sam")
    campus.open_as(person, world.student)
    return person


@pytest.fixture
def linked(campus, world, sam):
    def assign(*content_ids, **terms):
        assignment = world.assign(*content_ids, **terms)
        link = campus.choose(assignment)
        campus.open(sam, link)
        return assignment, link

    return assign


def arrives(link, person, points):
    eventually(lambda: link.grades.get(person.id, {}).get("scoreGiven", "nothing") == points)
    return link.grades[person.id]


def override(world, item, points):
    contents, form = contents_of(world.service.catalog), {"points": points, "reason": "Appeal"}
    corrections.set_override(world.db, world.instructor, contents, world.student, item, form)
    world.db.commit()


@pytest.mark.parametrize("lms", ["canvas", "moodle"], indirect=True)
def test_quick_changes_arrive_in_order_as_one_attempt(linked, lms, world, sam, sender):
    assignment, link = linked("gini", "entropy")
    work = world.submit()
    assert arrives(link, sam, 10)["scoreMaximum"] == 20
    for points in (3, 7):
        override(world, assignment.items[0], str(points))
        score = arrives(link, sam, points)
    submitted_at = datetime.fromisoformat(score["submission"]["submittedAt"])
    assert abs(submitted_at - work.received_at) < timedelta(milliseconds=1)
    assert [each["scoreGiven"] for each in lms.received] == [10, 3, 7]
    assert (lms.refused, link.attempts[sam.id]) == ([], 1)
    assert lms.paths.count("/token") <= 2  # one for scores, and perhaps one to list columns


def test_overrides_with_no_work_behind_them_are_one_attempt(linked, world, sam, sender):
    assignment, link = linked("gini")
    for points in (3, 7):
        override(world, assignment.items[0], str(points))
        arrives(link, sam, points)
    assert link.attempts[sam.id] == 1


def test_a_score_that_is_withheld_while_it_waits_is_not_sent(campus, linked, lms, world):
    assignment, _ = linked("gini")
    override(world, assignment.items[0], "9")
    scores.reconcile(world.db, world.course, [world.student.id])
    assert status.count_unsent(world.db, world.course) == 1
    assignment.withhold_until = utc_now() + timedelta(days=1)
    world.db.commit()
    with Services(campus.platform, keys.tool_key(world.db)) as services:
        delivery.send_due(world.db, lambda _: services)
    assert (lms.received, status.count_unsent(world.db, world.course)) == ([], 0)


@pytest.mark.parametrize("opened", [True, False])
def test_a_link_that_is_chosen_anew_loses_the_old_assignments_scores(
    campus, linked, lms, world, sam, sender, opened
):
    old, link = linked("gini")
    override(world, old.items[0], "9")
    arrives(link, sam, 9)
    new = world.assign("entropy", title="Second")
    campus.choose(new)
    link.item = lms.links.pop().item
    if opened:
        campus.open(sam, link)
    else:
        with Services(campus.platform, keys.tool_key(world.db)) as services:
            columns.look_up(world.db, world.db.scalar(select(LmsCourse)), services)
        world.db.commit()
    arrives(link, sam, None)
    override(world, new.items[0], "4")
    arrives(link, sam, 4)


def test_a_regrade_after_the_deadline_is_sent_and_is_not_late(linked, world, sam, sender):
    due_at = utc_now() - timedelta(days=1)
    _, link = linked("gini", due_at=due_at)
    work = world.submit(WRONG, now=due_at - timedelta(hours=1))
    eventually(lambda: link.grades)
    # The same work now earns more, as it would once a wrong check was put right.
    world.db.execute(update(Submission).filter_by(id=work.id).values(sources={"a.py": RIGHT}))
    contents = contents_of(world.service.catalog)
    regrade = regrades.start(world.db, world.instructor, contents, "gini")
    world.db.commit()
    eventually(lambda: not regrades.progress(world.db, contents, regrade).left)
    regrades.apply(world.db, world.instructor, contents, regrade)
    assert datetime.fromisoformat(arrives(link, sam, 10)["submission"]["submittedAt"]) < due_at
    assert link.attempts[sam.id] == 1


def test_an_extension_is_sent_and_so_is_taking_it_away(linked, world, sam, sender):
    assignment, link = linked("gini", due_at=utc_now() - timedelta(days=2))
    world.submit()
    for due_at, points in (("2099-01-01T12:00", 10), ("", None)):
        form = {"due_at": due_at, "reason": "Illness"}
        corrections.set_extension(world.db, world.instructor, world.student, assignment, form)
        world.db.commit()
        arrives(link, sam, points)


def test_a_withheld_score_is_sent_only_once_it_comes_out(linked, world, sam, sender):
    assignment, link = linked("gini", withhold_until=utc_now() + timedelta(days=1))
    _, other = linked("entropy")
    world.submit()
    eventually(lambda: world.mark().points == 10)
    world.submit("def entropy(labels):\n    return 0.0\n", exercise_id="entropy")
    eventually(lambda: other.grades)
    assert link.grades == {}
    assignment.withhold_until = out = utc_now() + timedelta(seconds=0.5)
    world.db.commit()
    assert datetime.fromisoformat(arrives(link, sam, 10)["timestamp"]) > out


def test_a_score_withheld_through_late_days_is_looked_at_when_they_end(linked, world, sam):
    due_at = utc_now() - timedelta(days=1, minutes=5)
    linked("gini", due_at=due_at, withhold_until=due_at, late_days=1)
    changes = Changes(world.db)
    changes.look(world.db)
    assert changes.take() == (world.course.id, [world.student.id])  # the first look is at everyone
    changes.look(world.db)
    assert changes.take() is None
    changes._looked_at -= timedelta(hours=2)  # as if the late day had ended since
    changes.look(world.db)
    assert changes.take() == (world.course.id, [world.student.id])


def test_a_quiz_whose_time_runs_out_is_sent_with_no_further_request(
    linked, world, sam, sender, client_of
):
    _, link = linked("metrics", kind=Kind.QUIZ)
    client_of(world.student).send("/c/ml/quizzes/metrics")
    ends_at = utc_now() - GRACE + timedelta(seconds=1)
    world.db.execute(update(QuizAttempt).values(ends_at=ends_at, fraction=0.4))
    world.db.commit()
    assert datetime.fromisoformat(arrives(link, sam, 4)["timestamp"]) > ends_at + GRACE


def test_a_column_is_found_though_no_one_opens_its_link(campus, world, sam, request):
    link = campus.choose(world.assign("gini"))
    world.submit()
    request.getfixturevalue("sender")
    arrives(link, sam, 10)


def test_an_outage_loses_no_score_and_holds_up_no_grading(
    linked, lms, world, sam, sender, client_of
):
    _, link = linked("gini")
    stuck, released = threading.Event(), threading.Event()

    def hang():
        stuck.set()
        released.wait()
        return {"error": "Down for maintenance"}, 503

    lms.outage = hang
    try:
        world.submit(WRONG)
        eventually(stuck.is_set)
        world.submit(RIGHT)
        eventually(lambda: world.mark().points == 10)
    finally:
        released.set()
    instructor = client_of(world.instructor)
    eventually(lambda: "Down for maintenance" in instructor.get("/c/ml/lms").text)
    assert "1 score could not be sent" in instructor.get("/c/ml/dashboard").text
    eventually(lambda: world.db.scalar(select(Score.id).where(Score.points == 10, Score.tries > 0)))
    sender.stop()
    lms.outage = None
    sender.start()
    arrives(link, sam, 10)
    eventually(lambda: status.count_unsent(world.db, world.course) == 0)
    assert len(lms.received) == 1


def test_one_refused_score_says_why_and_holds_up_no_other(
    campus, linked, lms, world, sam, sender, client_of
):
    _, link = linked("gini")
    campus.open_as(kim := lms.add("Kim"), other := world.person("Kim"))
    del lms.people[sam.id]
    for student in (world.student, other, world.instructor):
        world.submit(student=student)
    arrives(link, kim, 10)
    instructor = client_of(world.instructor)
    eventually(lambda: "User not found in course" in instructor.get("/c/ml/lms").text)
    lms.people[sam.id] = sam
    instructor.send("/c/ml/lms/send")
    arrives(link, sam, 10)
    assert set(link.grades) == {sam.id, kim.id}


def test_only_one_sender_works_and_another_takes_over(linked, lms, world, sam, service):
    assignment, link = linked("gini")
    world.add(
        SenderLease(id=1, holder="killed", ends_at=(ends := utc_now() + timedelta(seconds=1)))
    )
    senders = [Sender(service, poll_seconds=0.03) for _ in range(3)]
    for sender in senders:
        sender.start()
    try:
        for points, sender in enumerate(senders, start=1):
            override(world, assignment.items[0], str(points))
            assert datetime.fromisoformat(arrives(link, sam, points)["timestamp"]) > ends
            sender.stop()
    finally:
        for sender in senders:
            sender.stop()
    assert (len(lms.received), lms.refused) == (3, [])


def test_the_service_sends_what_is_owed_as_soon_as_it_starts(
    linked, world, sam, service, monkeypatch
):
    assignment, link = linked("gini")
    override(world, assignment.items[0], "6")
    monkeypatch.setenv("GRADER_DATA", str(service.folder))
    with running("serve"):
        arrives(link, sam, 6)
    assert world.db.scalar(select(SenderLease.ends_at)) < utc_now()
