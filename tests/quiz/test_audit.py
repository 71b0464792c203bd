import re
from pathlib import Path

import pytest

from grader.judge.catalog import Catalog
from grader.judge.errors import ContentError
from grader.quiz.audit import audit
from grader.quiz.catalog import Quizzes

ASKED = 'prompt = "?"\nsolution = "."\n'
TIED_VOTE = [
    "X = rng.integers(0, 9, (2, 1)) * 1.0",
    "(label,) = exercise('knn-vote')(X, ['a', 'b'], [[4.0]], 1)",
    "return single(f'{X.ravel()}', label, {'a', 'b'} - {label}, solution='.')",
]


@pytest.mark.parametrize(
    ("kind", "fields", "defect"),
    [
        ("single", 'answer = "a"\nwrong = ["b", "b"]', "two options are the same (b)"),
        ("ordering", 'answer = ["a", "b", "a"]', "two options are the same (a)"),
        ("single", 'answer = "a"\nwrong = ["a", "b"]', "a wrong answer is also right (a)"),
        ("multiple", 'answer = ["a"]\nwrong = {a = "No."}', "a wrong answer is also right (a)"),
        ("text", 'answer = "k-NN"\nwrong = ["knn"]', "a wrong answer is also right (knn)"),
        ("number", "answer = 0.5\ntolerance = 0.1\nwrong = [0.45]", "also right (0.45)"),
        ("number", "answer = nan\ntolerance = 0.1", "the key does not earn full marks"),
        ("number", "answer = 1\ntolerance = inf", "tolerance must be"),
        ("number", "answer = 0.444", "needs a tolerance"),
        ("multiple", 'answer = ["a", "b"]', "ticking everything earns full marks"),
        ("single", 'answer = "a"', "from 2 to 26 options"),
        ("single", 'answer = "a"\nwrongs = ["b"]', "unknown field `wrongs`"),
        ("essay", 'answer = "a"', "its type must be one of number, single,"),
        ("ordering", 'answer = ["a", "b"]\nwrong = {c = "No."}', "not an order of the options"),
        ("text", 'answer = "a"\n[[question]]\nid = "q"\ntype = "generated"', "two questions"),
    ],
)
def test_a_fixed_questions_defect_names_its_file(own_quiz, kind, fields, defect):
    quiz = own_quiz(f'type = "{kind}"\n{ASKED}{fields}')
    assert f"{quiz.folder}/quiz.toml, question q: " in (found := "\n".join(audit(quiz, 1)))
    assert defect in found
    with pytest.raises(ContentError):
        quiz.draw("1")


@pytest.mark.parametrize(
    ("body", "defect"),
    [
        (TIED_VOTE, r"a tie makes the answer ambiguous, in \d+ of 100 variants \(in knn-vote\)"),
        (
            [
                "a, b, c = rng.integers(0, 30, 3)",
                "return single('?', a + 30, [b, c], solution='.')",
            ],
            r"two options are the same, in \d of 100",
        ),
        (
            ["n = rng.integers(1, 9)", "return number('?', n * n, [n + n], solution='.')"],
            r"a wrong answer is also right, in \d+ of 100 variants \(4.0\)",
        ),
        (
            ["return number('?', rng.integers(1, 9) / 3, tolerance=0, solution='.')"],
            "the key does not earn full marks",
        ),
        (["return number('?', np.random.randint(10**9), solution='.')"], "draw only from `rng`"),
        (
            ["return number(f'{rng.random()}', 2, solution='.')"],
            "100 of 100 variants have the same",
        ),
        (["require(False)"], "all of 1000 draws were rejected"),
        (
            ["require(rng.random() < 0.01)", "return number('?', rng.integers(99), solution='.')"],
            r"only 1 draw in \d+ is accepted",
        ),
        (["return 1 / 0"], "line 4: q raised ZeroDivisionError"),
        (["return 1"], "it must return a question"),
        (["exercise('gini').mistakes([1], only=['no'])"], "gini has no misconception 'no'"),
        (["return number('![a](a.svg)', rng.integers(99), solution='.')"], "use `figure`"),
    ],
)
def test_a_generators_defect_is_caught(own_quiz, body, defect):
    (found,) = audit(own_quiz(body=body), 100)
    assert "questions.py" in found
    assert re.search(defect, found)


def test_a_student_never_meets_a_defective_variant(own_quiz):
    quiz = own_quiz(body=TIED_VOTE)
    for seed in range(100):
        first, second = map(int, re.findall(r"\d", quiz.question("q", str(seed)).prompt))
        assert abs(first - 4) != abs(second - 4)


def test_a_variant_in_which_a_mistake_is_harmless_is_drawn_again(own_quiz):
    quiz = own_quiz(
        body=[
            "n = rng.integers(1, 6)",
            "return number(f'{n}', n * n, [Mistake(n + n, 'doubled', 'No.')], solution='.')",
        ]
    )
    assert audit(quiz, 100) == []
    assert {quiz.question("q", str(seed)).prompt for seed in range(100)} == set("1345")


def test_the_version_follows_the_content(own_quiz):
    versions = [own_quiz(body=[f"return {each}"]).version for each in (1, 1, 2)]
    assert versions[0] == versions[1] != versions[2]


def test_a_drawing_is_stored_with_the_variant(own_quiz):
    figure = 'figure = {file = "dot.svg", caption = "A dot", text = "One dot"}'
    quiz = own_quiz(f'type = "number"\n{ASKED}answer = 1\n{figure}')
    (quiz.folder / "dot.svg").write_text("<svg></svg>")
    assert quiz.draw("1").questions[0].figure.svg == "<svg></svg>"


def test_the_guides_example_is_sound(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/writing-quizzes.md").read_text("utf-8")
    (tmp_path / "week-1").mkdir()
    for language, name in (("toml", "quiz.toml"), ("python", "questions.py")):
        blocks = re.findall(rf"```{language}\n(.*?)```", guide, re.DOTALL)
        (tmp_path / "week-1" / name).write_text("\n".join(blocks), "utf-8")
    quiz = Quizzes(Catalog([tmp_path])).quiz("week-1")
    assert audit(quiz, 100) == []
    assert len({each.type for each in quiz.draw("1").questions}) == 6
