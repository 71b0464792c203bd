from playwright.sync_api import expect

from tests.course.world import WRONG


def test_set_an_assignment_regrade_it_and_see_it_as_a_student(world, page_of):
    page = page_of(world.instructor)
    page.goto("/c/ml/assignments")
    page.get_by_role("link", name="New assignment").click()
    page.get_by_label("Title").fill("Homework 1")
    page.get_by_label("Due", exact=True).fill("2030-03-10T02:30")
    page.locator("[name='exercise.gini.chosen']").check()
    page.locator("[name='exercise.gini.weight']").fill("25")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("the clocks go forward")
    page.get_by_label("Due", exact=True).fill("2030-03-10T23:59")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Not started").click()
    page.get_by_role("link", name="Hand in for the student").click()
    page.get_by_label("Or the code").fill(WRONG)
    page.get_by_label("Reason").fill("Sent by mail")
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("#standing")).to_contain_text("0 / 25", timeout=20_000)

    page.goto("/c/ml/assignments/1")
    page.get_by_role("button", name="Preview a regrade").click()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("status")).to_contain_text("to 1 submission")

    page.goto("/c/ml/assignments")
    page.get_by_role("button", name="View as a student").click()
    expect(page.get_by_role("link", name="Dashboard")).to_have_count(0)
    page.get_by_role("button", name="Back to the staff view").click()
    expect(page.get_by_role("link", name="New assignment")).to_be_visible()
