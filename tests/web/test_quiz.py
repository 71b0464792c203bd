import html
import re

import msgspec
import pytest

from grader.course import courses
from grader.course.models.people import Role
from grader.course.models.quizzes import QuizAttempt
from grader.course.quizzes import quizzes_of
from grader.quiz.html import review_of
from tests.course.quizzing import QUIZ, assign, begin, first_of, give, in_, keys, mark, sit

FRONT = f"/c/ml/quizzes/{QUIZ}"


def address(attempt):
    return f"/c/ml/quizzes/{attempt.quiz_id}/attempts/{attempt.id}"


def plain_form(responses):
    fields = {f"answer.{name}": response for name, response in responses.items()}
    return fields | {f"shown.{name}": "[]" for name in responses}


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_every_shipped_quiz_earns_full_marks_through_its_plain_form(world, client_of):
    client, types = client_of(world.student), set()
    for quiz_id in quizzes_of(world.service).ids:
        url = client.send(f"/c/ml/quizzes/{quiz_id}", mode="practice").location
        attempt = world.db.get(QuizAttempt, int(url.rpartition("/")[2]))
        page = client.get(url)
        assert all(f'name="answer.{name}"' in page.text for name in attempt.answers)
        assert not re.search(r"<style|<[^>]* (style|on\w+)=", page.text)
        client.send(url, action="hand-in", **plain_form(keys(attempt)))
        world.db.expire_all()
        assert attempt.fraction == 1
        assert client.get(url).text.count("Worked solution") == len(attempt.answers)
        types |= {each.type for each in attempt.variant.questions}
    assert len(types) == 6


def test_starting_twice_and_reloading_give_one_variant(world, client_of):
    assign(world, attempt_limit=1)
    client = client_of(world.student)
    url = client.send(FRONT).location
    assert client.send(FRONT).location == url
    first, second = (client.get(url).text.partition("<noscript>")[2] for _ in range(2))
    assert first == second != ""


@pytest.mark.parametrize("finished", [False, True])
def test_before_release_the_pages_are_the_same_whatever_the_key_and_marks(
    world, client_of, finished
):
    assign(world, withhold_until=in_(days=1))
    attempt = sit(world) if finished else begin(world)
    give(world, attempt, keys(attempt))
    client = client_of(world.student)

    def seen():
        texts = [client.get(url).text for url in (FRONT, address(attempt), "/c/ml/")]
        texts.append(client.send(address(attempt), script=True).text)
        return re.sub(r'"csrf_token" value=".*?"|now"?[=:]"?\d+', "", "".join(texts))

    before = seen()
    variant, answers = map(msgspec.json.decode, (attempt.variant_json, attempt.answers_json))
    for question in variant["questions"]:
        question.update(answer=["7"], solution="Another solution", wrong=[])
        answers[question["id"]]["mark"].update(result="wrong", points=0)
    attempt.variant_json = msgspec.json.encode(variant).decode()
    attempt.answers_json, attempt.fraction = msgspec.json.encode(answers).decode(), 0
    world.db.commit()
    assert seen() == before


def test_a_graded_attempt_can_be_neither_checked_nor_swapped_for_practice(world, client_of):
    assign(world)
    attempt, client = begin(world), client_of(world.student)
    assert client.send(address(attempt), check=next(iter(attempt.answers))).status_code == 422
    assert client.send(address(attempt), action="new-variant").location == FRONT
    assert client.send(address(attempt), action="time-up", script=True).json["over"] is False
    assert client.send(FRONT, mode="practice").location == FRONT


def test_the_score_comes_at_once_and_the_solutions_on_release(world, client_of):
    (item,) = assign(world).items
    attempt, client = sit(world, right=2), client_of(world.student)
    solution = review_of(attempt.variant.questions[0]).solution_html
    page = client.get(address(attempt)).text
    assert "<strong>2</strong>" in page and solution not in page
    item.solutions_at = in_(seconds=-1)
    world.db.commit()
    assert solution in client.get(address(attempt)).text


@pytest.mark.parametrize("typed", ["nan", "about 3", "<b>1"])
def test_an_unreadable_number_gets_its_message_and_costs_no_attempt(world, client_of, typed):
    assign(world, attempt_limit=1)
    attempt, client = begin(world), client_of(world.student)
    name = first_of(attempt, "number").id
    client.send(address(attempt), action="hand-in", **plain_form({name: [typed]}))
    page = client.get(address(attempt)).text
    assert f'value="{html.escape(typed)}"' in page
    assert re.search(rf'id="why-{name}"[^>]*>[^<]*number', page)
    client.send(address(attempt), action="hand-in", **plain_form(keys(attempt)))
    assert (mark(world).attempts, mark(world).fraction) == (1, 1)


def test_an_old_tab_undoes_nothing_saved_from_another(world, client_of):
    assign(world)
    attempt, client = begin(world), client_of(world.student)
    old_tab = hidden_fields(client.get(address(attempt)))
    client.send(address(attempt), **plain_form(keys(attempt)))
    client.post(address(attempt), data=old_tab | {"action": "hand-in"})
    assert mark(world).fraction == 1


def test_answers_sent_after_the_end_are_turned_away_in_words(world, client_of):
    assign(world, minutes=5)
    attempt, client = begin(world, now=in_(minutes=-6)), client_of(world.student)
    client.send(address(attempt), action="hand-in", **plain_form(keys(attempt)))
    assert "were not saved" in client.get(address(attempt)).text
    assert mark(world).fraction == 0


def test_a_slow_save_that_arrives_after_handing_in_raises_no_alarm(world, client_of):
    assign(world)
    attempt, client = sit(world), client_of(world.student)
    name = first_of(attempt, "number").id
    client.send(address(attempt), script=True, **{f"answer.{name}": "0.", f"given.{name}": 1})
    assert "were not saved" not in client.get(address(attempt)).text


def test_a_plain_form_survives_an_expired_sign_in(world, client):
    assign(world)
    attempt = begin(world)
    name = first_of(attempt, "number").id
    page = client.post(address(attempt), data=plain_form({name: ["4/9"]}))
    assert page.status_code == 401
    client.sign_in_as(world.student.user)
    page = client.post(address(attempt), data=hidden_fields(page))
    client.post(address(attempt), data=hidden_fields(page))
    world.db.expire_all()
    assert attempt.answers[name].response == ("4/9",)


def test_checking_in_practice_shows_one_solution_and_fixes_that_answer(world, client_of):
    attempt, client = begin(world, practice=True), client_of(world.student)
    name = first_of(attempt, "number").id
    client.send(address(attempt), check=name, **plain_form({name: ["-12345"]}))
    assert client.get(address(attempt)).text.count("Worked solution") == 1
    client.send(address(attempt), **plain_form(keys(attempt)))
    world.db.expire_all()
    assert attempt.answers[name].response == ("-12345",)
    fresh = {client.send(address(attempt), action="new-variant").location for _ in range(2)}
    assert len(fresh - {address(attempt)}) == 1


def test_an_attempt_is_reached_only_by_its_student_and_its_courses_staff(world, client_of):
    assign(world)
    attempt, kim = begin(world), world.person("Kim")
    outsider = world.person("Olga", Role.INSTRUCTOR, courses.create_course(world.db, "other", "O"))
    assert client_of(kim).get(address(attempt)).status_code == 404
    assert client_of(kim).send(address(attempt), action="hand-in").status_code == 404
    elsewhere = f"/c/other/quizzes/{QUIZ}/students/{world.student.id}"
    assert client_of(outsider).get(elsewhere).status_code == 404
    mixed_up = f"{FRONT}/students/{kim.id}?attempt={attempt.id}"
    assert client_of(world.instructor).get(mixed_up).status_code == 404
    world.course.open_practice = True
    world.db.commit()
    by_open_quiz = f"/c/ml/quizzes/metrics/attempts/{attempt.id}"
    assert client_of(world.student).get(by_open_quiz).status_code == 404


def test_a_quiz_that_is_not_open_has_no_page(world, client_of):
    assign(world, opens_at=in_(days=1))
    for url in (FRONT, "/c/ml/quizzes/metrics", "/c/ml/quizzes/unknown"):
        assert client_of(world.student).get(url).status_code == 404
    assert client_of(world.instructor).get(FRONT).status_code == 200


def test_staff_see_the_exact_variant_and_typed_answers_stay_text(world, client_of):
    assign(world, minutes=5)
    attempt = begin(world, now=in_(minutes=-10))
    give(world, attempt, {first_of(attempt, "text").id: ["<i>x</i>"]}, in_(minutes=-9))
    client = client_of(world.assistant)
    work = client.get(f"{FRONT}/students/{world.student.id}").text
    assert all(review_of(each).solution_html in work for each in attempt.variant.questions)
    for page in (work, client.get(f"{FRONT}/results").text):
        assert "&lt;i&gt;x" in page and "<i>x" not in page


def test_the_results_take_as_many_queries_for_a_larger_class(world, client_of, queries):
    assign(world)
    client, counts = client_of(world.instructor), []
    assert "No finished attempt" in client.get(f"{FRONT}/results").text
    for names in ("A", "BCDEF"):
        for name in names:
            sit(world, world.person(name))
        with queries() as statements:
            assert client.get(f"{FRONT}/results").status_code == 200
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_an_attempt_that_ran_out_unseen_is_in_the_exported_gradebook(world, client_of):
    (item,) = assign(world, minutes=5).items
    item.weight = 37
    attempt = begin(world, now=in_(minutes=-10))
    give(world, attempt, keys(attempt), in_(minutes=-9))
    sheet = client_of(world.instructor).get("/c/ml/gradebook.csv").text
    assert re.search(r"Sam.*,37(\.0+)?,", sheet)


def test_extra_minutes_from_the_extension_page_reach_a_running_attempt(world, client_of):
    assignment = assign(world, minutes=5)
    attempt, client = begin(world), client_of(world.student)
    before = client.send(address(attempt), script=True).json["ends"]
    page = f"/c/ml/students/{world.student.id}/extensions/{assignment.id}"
    client_of(world.instructor).send(page, extra_minutes="10", reason="Agreed")
    assert client.send(address(attempt), script=True).json["ends"] == before + 600_000
