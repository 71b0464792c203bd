import pytest
from playwright.sync_api import expect

from grader.course import accounts
from tests.course.world import PASSWORD, RIGHT, WRONG

GINI = "/c/ml/exercises/gini"


@pytest.fixture
def page(world, page_of):
    page = page_of(world.student)
    page.goto(GINI)
    page.wait_for_selector(".scripted")
    return page


def test_run_submit_and_read_the_feedback_without_a_reload(page):
    loads = []
    page.on("load", lambda _: loads.append(1))
    page.fill("#code", WRONG)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("no attempt used")
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator(".result-diagnoses")).to_be_visible()
    expect(page.locator(".result-counterexample")).to_contain_text("gini(np.array(")
    page.fill("#code", RIGHT)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#standing")).to_contain_text("100%")
    expect(page.locator("#history tbody tr")).to_have_count(2)
    assert loads == []


def test_the_editor_indents_and_traps_no_one(page):
    code = page.locator("#code")
    code.fill("")
    page.keyboard.type("def f():\nif x:\ny\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("z")
    expect(code).to_have_value("def f():\n    if x:\n        y\n    z")
    for key in ("Control+a", "Tab", "Tab", "Shift+Tab"):
        page.keyboard.press(key)
    expect(code).to_have_value("    def f():\n        if x:\n            y\n        z")
    expect(page.locator(".line-numbers")).to_have_text("1 2 3 4")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#file")).to_be_focused()


def test_a_draft_survives_a_reload_and_an_expired_sign_in(world, page):
    page.fill("#code", RIGHT)
    page.reload()
    expect(page.locator("#code")).to_have_value(RIGHT)
    accounts.set_password(world.student.user, PASSWORD)
    world.db.commit()
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Email").fill("sam@example.edu")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your code")).to_have_value(RIGHT)


def test_a_file_opens_in_the_editor_and_undo_brings_back_what_was_typed(page):
    page.fill("#code", "typed")
    page.set_input_files("#file", {"name": "a.py", "mimeType": "", "buffer": bytes(range(256))})
    expect(page.get_by_role("alert")).to_contain_text("plain text")
    page.set_input_files("#file", {"name": "a.py", "mimeType": "", "buffer": RIGHT.encode()})
    expect(page.locator("#code")).to_have_value(RIGHT)
    page.keyboard.press("Control+z")
    expect(page.locator("#code")).to_have_value("typed")


def test_the_form_works_without_javascript(world, page_of):
    page = page_of(world.student, java_script_enabled=False)
    page.goto(GINI)
    page.fill("#code", RIGHT)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#outcome")).to_contain_text("All checks passed")
    expect(page.locator("#code")).to_have_value(RIGHT)


def test_no_page_scrolls_sideways_on_a_phone(world, page_of):
    world.submit(WRONG, student=world.instructor)
    page = page_of(world.instructor, viewport={"width": 360, "height": 740})
    for url in ("/c/ml/", GINI, "/c/ml/dashboard", "/c/ml/submissions/1"):
        page.goto(url)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 360, url
