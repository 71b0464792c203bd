import re
from collections import Counter

import msgspec
import pytest

from grader.judge.catalog import Catalog
from grader.quiz.catalog import Quizzes
from grader.quiz.html import form_of, review_of
from grader.quiz.manifest import Generated
from grader.quiz.marking import Result, mark
from grader.quiz.numbers import written
from grader.quiz.preview import as_data
from grader.quiz.responses import key_of, options_of
from grader.quiz.variants import QuestionType, Variant
from tests.quiz import oracles

SEEDS = [f"test {number}" for number in range(25)]
GENERATED = [
    (quiz.id, entry.id)
    for quiz in Quizzes(Catalog()).all()
    for entry in quiz.entries.values()
    if isinstance(entry, Generated)
]


@pytest.fixture(scope="module")
def variants(quizzes):
    return {quiz.id: [quiz.draw(seed) for seed in SEEDS] for quiz in quizzes.all()}


@pytest.fixture(scope="module")
def questions(variants):
    return [each for drawn in variants.values() for variant in drawn for each in variant.questions]


def test_six_quizzes_use_every_type_and_are_mostly_generated(variants):
    questions = [each for drawn in variants.values() for each in drawn[0].questions]
    assert len(variants) == 6
    assert len(questions) >= 48
    assert 2 * sum(each.generated for each in questions) >= len(questions)
    assert {each.type for each in questions} == set(QuestionType)


def test_a_quiz_follows_its_units_exercises(catalog, quizzes):
    for quiz in quizzes.all():
        unit = [e.manifest for e in catalog.exercises() if e.manifest.unit == quiz.manifest.unit]
        assert unit or quiz is quizzes.all()[0]
        assert all(each.order < quiz.manifest.order for each in unit)


@pytest.mark.parametrize(("quiz_id", "question_id"), GENERATED)
def test_the_key_is_what_an_independent_solver_gets_from_the_prompt(variants, quiz_id, question_id):
    solve = getattr(oracles, question_id.replace("-", "_"))
    for variant in variants[quiz_id]:
        (asked,) = [each for each in as_data(variant, "")["questions"] if each["id"] == question_id]
        solved = solve(oracles.Prompt(asked))
        if asked["type"] == "number":
            assert asked["answer"] == pytest.approx(solved, abs=1e-9), asked["prompt"]
        elif asked["type"] == "multiple":
            assert sorted(asked["answer"]) == sorted(solved), asked["prompt"]
        else:
            assert asked["answer"] == solved, asked["prompt"]


def test_a_worked_solution_reaches_its_key(questions):
    for question in questions:
        if question.generated and question.type is QuestionType.NUMBER:
            value = float(question.answer[0])
            said = re.findall(r"(?:[=≈]|to|is) (−?\d+(?:\.\d+)?)", question.solution)
            assert {written(value, 2), written(value, 3)} & set(said), question.solution


def test_each_mistakes_answer_loses_marks_and_is_named(questions):
    for question in questions:
        values = {option: value for value, option in options_of(question).items()}
        for wrong in question.wrong:
            response = [values.get(each, each) for each in wrong.answer]
            if question.type is QuestionType.MATCHING:
                response = key_of(question)
                response[question.rows.index(wrong.answer[0])] = values[wrong.answer[1]]
            elif question.type is QuestionType.NUMBER:
                response = [written(float(wrong.answer[0]), 2)]
            marked = mark(question, response)
            assert marked.points < question.points, (question.id, wrong)
            assert wrong.id in [each.id for each in marked.diagnoses], (question.id, wrong)


def test_no_hint_speaks_of_code(questions):
    hints = {wrong.hint for question in questions for wrong in question.wrong}
    code = re.compile(r"`|\b(return|function\b(?! of)|loop|contract|Python|array|exercise)")
    assert [hint for hint in hints if code.search(hint)] == []


def test_a_stored_variant_is_marked_and_shown_as_the_original(variants):
    for drawn in variants.values():
        stored = msgspec.json.decode(msgspec.json.encode(drawn[0]), type=Variant)
        assert stored == drawn[0]
        for question, original in zip(stored.questions, drawn[0].questions, strict=True):
            assert mark(question, key_of(question)).result is Result.RIGHT
            assert review_of(question) == review_of(original)


def test_a_seed_gives_one_variant_and_students_get_different_ones(quizzes, variants):
    for quiz_id, drawn in variants.items():
        assert quizzes.quiz(quiz_id).draw(SEEDS[0]) == drawn[0]
        prompts = {tuple(each.prompt for each in variant.questions) for variant in drawn}
        assert len(prompts) == len(SEEDS)


def test_the_right_option_is_anywhere_equally_often(quizzes):
    quiz = quizzes.quiz("trees-and-forests")
    places = Counter(key_of(quiz.question("greedy-growth", str(seed)))[0] for seed in range(400))
    assert sorted(places) == list("abcd")
    assert min(places.values()) > 70


def test_a_form_is_the_same_whatever_the_key(variants):
    for question in [each for drawn in variants.values() for each in drawn[0].questions]:
        blanked = msgspec.structs.replace(
            question, answer=(), wrong=(), solution="", solution_figure=None
        )
        assert form_of(blanked) == form_of(question)


def test_replacing_an_exercise_leaves_the_shipped_quizzes_alone(tmp_path, variants):
    (tmp_path / "gini").mkdir()
    (tmp_path / "gini/exercise.toml").write_text('title = "Mine"\nfunction = "other"')
    quiz = Quizzes(Catalog([tmp_path])).quiz("impurity-and-splits")
    assert quiz.draw(SEEDS[0]) == variants[quiz.id][0]
