import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from grader.lms.lti import twins
from tests.course.world import RIGHT
from tests.lms.lti.campus import eventually
from tests.web.browser.conftest import FLAGS


@pytest.fixture(params=["allowed", "blocked"])
def browser(request):
    """With third-party cookies allowed, and then blocked."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("browser tests need `chromium` on PATH")
    blocked = request.param == "blocked"
    flags = [*FLAGS, "--test-third-party-cookie-phaseout"] if blocked else FLAGS
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        browser.blocks_cookies = blocked
        yield browser


def test_from_the_lms_to_an_exercise_and_the_score_back(
    unconnected, lms, world, browser, page_of, sender
):
    world.assign("gini", title="Impurity")
    teacher = page_of(world.instructor)
    teacher.goto("/c/ml/settings")
    teacher.get_by_role("link", name="Connect an LMS course").click()
    code = teacher.locator(".copyable").inner_text()

    teacher.goto(lms.page_url(unconnected.teacher, choosing=True))
    frame = teacher.frame_locator("iframe")
    frame.get_by_label("Connection code").fill(code)
    probe = "() => (document.cookie = 'probe=1; SameSite=None; Secure', document.cookie)"
    if browser.blocks_cookies:
        assert teacher.frames[1].evaluate(probe) == ""
    frame.get_by_role("button", name="Connect").click()
    frame.get_by_label("Impurity").check()
    frame.get_by_role("button", name="Add link").click()
    expect(frame.locator("body")).to_have_text("The link is added.")
    [link] = lms.links
    assert link.item["lineItem"]["scoreMaximum"] == 10

    kim, student = lms.add("Kim Lee"), page_of(None)
    student.goto(lms.page_url(kim, link))
    with student.context.expect_page() as opened:
        student.frame_locator("iframe").get_by_role("link", name="Open Grader").click()
    window = opened.value
    window.wait_for_selector(".scripted")
    window.fill("#code", RIGHT)
    window.get_by_role("button", name="Submit").click()
    assert eventually(lambda: link.grades.get(kim.id))["scoreGiven"] == 10


@pytest.mark.parametrize("browser", ["blocked"], indirect=True)
def test_a_launch_finds_whoever_is_signed_in(campus, lms, world, page_of):
    page = page_of(world.student)
    page.goto(lms.login_url(lms.add("Sam")))
    page.get_by_role("button", name="That is me").click()
    expect(page).to_have_url(f"{campus.site}/c/ml/")
    assert twins.outsiders(world.db, world.course) == []
