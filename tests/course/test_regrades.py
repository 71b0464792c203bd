import shutil

import pytest
from sqlalchemy import func, select

from grader import bundled
from grader.course import audit_log, content_changes, corrections, gradings, queue, regrades
from grader.course.contents import contents_of
from grader.course.errors import Refused
from grader.course.models.base import utc_now
from grader.course.models.jobs import Job, Task
from grader.course.models.submissions import Submission
from grader.course.work import run_next
from grader.judge.catalog import Catalog
from tests.course.world import PARTLY_RIGHT, RIGHT, WRONG


@pytest.fixture
def edited(tmp_path):
    """A catalog whose gini is so tolerant that a wrong answer passes."""
    folder = shutil.copytree(bundled.EXERCISES / "gini", tmp_path / "own/gini")
    manifest = folder / "exercise.toml"
    manifest.write_text("tolerance = 5.0\n" + manifest.read_text())
    return Catalog([folder.parent])


def contents(world):
    return contents_of(world.service.catalog)


def start(world):
    regrade = regrades.start(world.db, world.instructor, contents(world), "gini")
    world.db.commit()
    return regrade


def apply(world, regrade):
    regrades.apply(world.db, world.instructor, contents(world), regrade)
    world.grade_all()


def changed(world):
    items = content_changes.changed_items(world.db, world.course, contents(world))
    return [item.content_id for item in items]


@pytest.fixture
def graded_then_edited(world, edited):
    world.assign("gini")
    world.submit(WRONG)
    world.grade_all()
    assert changed(world) == []
    world.service.catalog = edited


@pytest.mark.usefixtures("graded_then_edited")
class TestAfterAnEdit:
    def test_a_regrade_is_previewed_and_counts_only_once_applied(self, world):
        assert changed(world) == ["gini"]
        regrade = start(world)
        assert start(world) is regrade
        with pytest.raises(Refused, match="not finished"):
            apply(world, regrade)
        world.grade_all()
        (move,) = regrades.preview(world.db, world.course, regrade).moves
        assert (move.name, move.before, move.after, world.mark().points) == ("Sam", 0, 1, 0)
        apply(world, regrade)
        assert (world.mark().points, changed(world)) == (10, [])
        assert gradings.current(world.db, 1).regrade_id == regrade.id
        assert "from 0% to 100%" in audit_log.entries(world.db, world.course, "sam")[0].what

    def test_work_that_arrives_meanwhile_is_in_the_preview_and_is_kept(self, world):
        regrade = start(world)
        world.grade_all()
        later = world.submit(RIGHT)
        world.grade_all()
        assert regrades.preview(world.db, world.course, regrade) == regrades.Preview([], 0, 0)
        apply(world, regrade)
        assert (later.fraction, changed(world)) == (1, [])

    def test_an_override_and_its_comment_stand(self, world):
        item, form = world.mark().terms.item, {"points": "4", "comment": "Hm", "reason": "r"}
        corrections.set_override(
            world.db, world.assistant, contents(world), world.student, item, form
        )
        regrade = start(world)
        world.grade_all()
        assert regrades.preview(world.db, world.course, regrade) == regrades.Preview([], 1, 0)
        apply(world, regrade)
        assert (world.mark().points, world.mark().comment) == (4, "Hm")

    def test_a_discarded_regrade_stops_and_cannot_be_applied(self, world):
        regrade = start(world)
        regrades.discard(world.db, world.instructor, contents(world), regrade)
        world.db.commit()
        assert run_next(world.service, queue.QUICK) is None
        with pytest.raises(Refused, match="discarded"):
            apply(world, regrade)
        assert (world.mark().points, changed(world)) == (0, ["gini"])

    def test_a_regrade_by_a_version_that_has_gone_cannot_be_applied(self, world, catalog):
        regrade = start(world)
        world.grade_all()
        world.service.catalog = catalog
        with pytest.raises(Refused, match="changed again"):
            apply(world, regrade)

    def test_an_edit_that_graded_work_is_reported_even_once_undone(self, world, catalog):
        world.submit(WRONG)
        world.grade_all()
        world.service.catalog = catalog
        assert changed(world) == ["gini"]
        content_changes.accept(world.db, world.instructor, contents(world), world.mark().terms.item)
        assert changed(world) == []


def test_applying_that_was_cut_short_can_be_finished_but_not_discarded(world):
    first, second = world.submit(PARTLY_RIGHT), world.submit(WRONG, world.person("Kim"))
    world.grade_all()
    regrade = start(world)
    world.grade_all()
    regrade.approved_at = utc_now()
    gradings.make_regraded_current(world.db, regrade.id, [first.id])
    world.db.commit()
    with pytest.raises(Refused, match="being applied"):
        regrades.discard(world.db, world.instructor, contents(world), regrade)
    regrades.apply(world.db, world.instructor, contents(world), regrade)
    assert world.db.scalar(select(func.count(Job.id))) == 2
    world.grade_all()
    for each in (first, second):
        stored = gradings.current(world.db, each.id)
        assert stored.regrade_id == regrade.id and stored.feedback


def test_a_live_submission_goes_before_600_regrades(world):
    place = {"course_id": world.course.id, "enrolment_id": world.student.id, "exercise_id": "gini"}
    old = {"received_at": world.course.created_at.replace(year=2020), "sources": {"a.py": RIGHT}}
    world.db.add_all(Submission(**place, **old, state="graded") for _ in range(600))
    assert regrades.progress(world.db, contents(world), start(world)).left == 600
    live = world.submit()
    job = run_next(world.service, queue.QUICK)
    assert (job.submission_id, job.task) == (live.id, Task.SCORE)
