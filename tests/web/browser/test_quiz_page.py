import pytest
from playwright.sync_api import expect

from grader.course.models.assignments import Kind
from grader.course.models.quizzes import QuizAttempt
from grader.quiz.responses import key_of
from tests.course.quizzing import QUIZ, assign, begin, first_of, in_, keys, mark

FRONT = f"/c/ml/quizzes/{QUIZ}"


def open_attempt(page_of, world, attempt):
    page = page_of(world.student)
    page.goto(f"{FRONT}/attempts/{attempt.id}")
    wait_until_saved(page)
    return page


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_text("All answers saved")


def box_of(page, question):
    return page.locator(f"[name='answer.{question.id}']")


def saved(world, attempt, question):
    world.db.expire_all()
    return list(attempt.answers[question.id].response)


def tab_to(page, selector):
    for _ in range(100):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def answer_by_keyboard(page, question):
    key, name = key_of(question), f"answer.{question.id}"
    tab_to(page, f"[name='{name}']")
    for place, value in enumerate(key, 1):
        if not question.options:
            page.keyboard.type(value)
        elif question.type == "multiple":
            tab_to(page, f"[name='{name}'][value={value}]")
            page.keyboard.press("Space")
        else:
            if question.type != "single":
                tab_to(page, f"[id='{name}.{place}']")
            while page.evaluate("document.activeElement.value") != value:
                page.keyboard.press("ArrowDown")
            if question.type == "single":
                page.keyboard.press("Space")


@pytest.mark.parametrize("quiz_id", [QUIZ, "metrics"])  # between them, every type of question
def test_a_timed_quiz_by_keyboard_with_a_reload_runs_out_and_loses_nothing(world, page_of, quiz_id):
    assign(world, quiz_id, minutes=10, attempt_limit=1)
    page = page_of(world.student)
    page.goto(f"/c/ml/quizzes/{quiz_id}")
    tab_to(page, ".button.primary")
    page.keyboard.press("Enter")
    wait_until_saved(page)
    attempt = world.db.query(QuizAttempt).one()
    questions = attempt.variant.questions
    for question in questions[:5]:
        answer_by_keyboard(page, question)
    page.reload()  # with no pause for the last save
    wait_until_saved(page)
    expect(page.locator(".question-map .is-info")).to_have_count(5)
    for question in questions[5:]:
        answer_by_keyboard(page, question)
    wait_until_saved(page)
    attempt.ends_at = in_(seconds=2)
    world.db.commit()
    page.reload()
    expect(page.get_by_text("Time ran out")).to_be_visible(timeout=10_000)
    assert world.mark(content_id=quiz_id, kind=Kind.QUIZ).fraction == 1


def test_the_timer_is_named_can_be_hidden_and_announces_the_last_minute(world, page_of):
    assign(world, minutes=10)
    page = page_of(world.student)
    page.clock.install()
    page.goto(f"{FRONT}/attempts/{begin(world, now=in_(minutes=-8.5)).id}")
    wait_until_saved(page)
    timer = page.get_by_role("timer", name="Time left")
    expect(timer).to_contain_text("1:")
    page.get_by_role("button", name="Hide timer").press("Enter")
    expect(timer).to_be_hidden()
    page.clock.fast_forward(35_000)
    expect(page.locator("#announcer[role=status]")).to_have_text("1 minute left.")
    expect(timer).to_be_visible()


def test_a_fast_clock_in_the_browser_ends_nothing(world, page_of):
    assign(world, minutes=10)
    attempt = begin(world)
    page = open_attempt(page_of, world, attempt)
    with page.expect_response(lambda reply: "time-up" in (reply.request.post_data or "")):
        page.clock.set_system_time(in_(hours=1))
    expect(page.get_by_role("timer")).to_contain_text("9:")
    assert mark(world).waiting == 1


def test_an_answer_given_offline_is_saved_when_the_connection_returns(world, page_of):
    assign(world)
    attempt = begin(world)
    page, question = open_attempt(page_of, world, attempt), first_of(attempt, "number")
    page.context.set_offline(True)
    box_of(page, question).fill("4/9")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    wait_until_saved(page)
    assert saved(world, attempt, question) == ["4/9"]


@pytest.mark.parametrize("leaves_the_page", [False, True])
def test_an_answer_outlives_an_expired_sign_in(world, page_of, leaves_the_page):
    assign(world)
    attempt = begin(world)
    page, question = open_attempt(page_of, world, attempt), first_of(attempt, "number")
    url = page.url
    page.context.clear_cookies()
    box_of(page, question).fill("4/9")
    expect(page.get_by_role("alert")).to_contain_text("signed out")
    if leaves_the_page:
        page.get_by_role("link", name="Sign in again").click()
        page.wait_for_url(lambda url: "/sign-in" in url)
    page.context.add_cookies(page_of(world.student).context.cookies())
    if leaves_the_page:
        page.goto(url)
    wait_until_saved(page)
    assert saved(world, attempt, question) == ["4/9"]


def test_handing_in_warns_of_blanks_and_points_at_an_unreadable_number(world, page_of):
    assign(world, attempt_limit=1)
    attempt = begin(world)
    page, question = open_attempt(page_of, world, attempt), first_of(attempt, "number")
    box, hand_in = box_of(page, question), page.get_by_role("button", name="Hand in")
    box.fill("nan")
    box.press("Enter")  # saves, and hands nothing in
    expect(box).to_have_attribute("aria-invalid", "true")
    hand_in.click()
    expect(page.locator("#tally")).to_contain_text("have no answer")
    hand_in.click()
    expect(box).to_be_focused()
    box.fill(keys(attempt)[question.id][0])
    hand_in.click()
    expect(page.locator(".result-score strong")).to_have_text("1")


def test_a_double_click_on_hand_in_does_not_skip_the_warning(world, page_of):
    assign(world)
    page = open_attempt(page_of, world, begin(world))
    page.get_by_role("button", name="Hand in").dblclick()
    with page.expect_response("**/attempts/*"):
        page.evaluate("dispatchEvent(new Event('online'))")
    assert mark(world).waiting == 1


def test_enter_checks_a_practice_answer_in_place(world, page_of):
    attempt = begin(world, practice=True)
    page, question = open_attempt(page_of, world, attempt), first_of(attempt, "number")
    box_of(page, question).fill("-12345")
    page.keyboard.press("Enter")
    card = page.locator(f"#q-{question.id}")
    expect(card).to_contain_text("Right answer")
    expect(card).to_be_focused()
    expect(page.get_by_text("Worked solution")).to_have_count(1)
    page.get_by_role("button", name="New variant").click()
    expect(page.get_by_text("Worked solution")).to_have_count(0)


def test_a_quiz_can_be_taken_without_javascript(world, page_of):
    assign(world, minutes=10)
    page = page_of(world.student, java_script_enabled=False)
    page.goto(FRONT)
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/attempts/*")
    question = first_of(world.db.query(QuizAttempt).one(), "number")
    box_of(page, question).fill(key_of(question)[0])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your answers are saved.")).to_be_visible()
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".result-score strong")).to_have_text("1")
