import msgspec
import pytest

from grader.quiz.author import Figure, Mistake, matching, multiple, number, ordering, single, text
from grader.quiz.html import form_of, review_of
from grader.quiz.marking import OTHER, Mark, Result, mark

# Until a question is drawn, its options are in the order written: a is the first right one.
NUMBER = number(
    "?", 0.375, [Mistake(0.625, "complement", "The other share.")], tolerance=0.005, solution="."
)
SINGLE = single("?", "yes", {"no": "It is so.", "maybe": ""}, solution=".")
MULTIPLE = multiple("?", ["2", "3"], {"4": "It is 2 × 2.", "6": "", "8": ""}, solution=".")
MATCHING = matching("?", {"cat": "mew", "dog": "bark"}, {"moo": "That is a cow."}, solution=".")
ORDERING = ordering("?", ["1", "2", "3", "4"], solution=".")
TEXT = text("?", ["Naïve Bayes", "C++"], {"Bayes": "Which kind?"}, solution=".")


@pytest.mark.parametrize(
    ("question", "response", "points"),
    [
        *[(NUMBER, [each], 1) for each in ["3/8", "0.37", "0.38", "37.5%"]],
        *[(NUMBER, [each], 0) for each in ["0.3699", "0.3801", "-0.375", "37.5", "0.375%"]],
        (SINGLE, ["a"], 1),
        (SINGLE, ["c"], 0),
        (MULTIPLE, ["b", "a"], 1),
        (MULTIPLE, ["a"], 0.5),
        (MULTIPLE, ["a", "a"], 0.5),
        (MULTIPLE, ["a", "b", "c"], 0.6667),
        (MULTIPLE, list("abcde"), 0),
        (MULTIPLE, ["c"], 0),
        (MATCHING, ["a", "b"], 1),
        (MATCHING, ["a", ""], 0.5),
        (MATCHING, ["b", "a"], 0),
        (ORDERING, list("abcd"), 1),
        (ORDERING, list("bacd"), 0.6667),
        (ORDERING, list("dcba"), 0),
        *[
            (TEXT, [each], 1)
            for each in ["naive bayes", " the NAIVE-Bayes. ", "“c++”", "C++\u200b\ud800"]
        ],
        *[(TEXT, [each], 0) for each in ["C", "not naive bayes", "."]],
    ],
)
def test_points(question, response, points):
    marked = mark(question, response)
    assert marked.points == points
    assert marked.result is {0: Result.WRONG, 1: Result.RIGHT}.get(points, Result.PARTIAL)
    assert msgspec.json.decode(msgspec.json.encode(marked), type=Mark) == marked


@pytest.mark.parametrize(
    ("question", "response"),
    [
        *[(NUMBER, [each]) for each in ["nan", "1,234", "1/0", "1" * 1_000_000]],
        (NUMBER, ["1", "0.375"]),
        (TEXT, ["x" * 201]),
        (SINGLE, ["a", "b"]),
        (SINGLE, ["yes"]),
        (MULTIPLE, ["a"] * 1000),
        (MATCHING, ["a"]),
        (ORDERING, list("aacd")),
        (ORDERING, ["a", "b", "c", ""]),
    ],
)
def test_an_unreadable_response_is_not_a_wrong_one(question, response):
    marked = mark(question, response)
    assert (marked.result, marked.points, marked.wrong_answers) == (Result.UNREADABLE, 0, ())
    assert marked.message


@pytest.mark.parametrize("question", [NUMBER, SINGLE, MULTIPLE, MATCHING, ORDERING, TEXT])
@pytest.mark.parametrize("response", [[], [" "], ["", ""]])
def test_no_answer_is_blank(question, response):
    assert mark(question, response) == Mark(Result.BLANK, 0, 1)


def test_the_tolerance_shown_is_the_one_applied():
    assert "±0.005" in form_of(NUMBER).instruction


def test_a_percent_sign_costs_nothing_where_the_answer_is_a_percentage():
    question = number("What percentage?", 75, solution=".")
    assert [mark(question, [each]).points for each in ("75", "75%", "0.75", "74%")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("question", "response", "hints", "counted_as"),
    [
        (NUMBER, ["0,63"], ["The other share."], ["complement"]),
        (NUMBER, ["1/2"], [], ["0.5"]),
        (SINGLE, ["b"], ["It is so."], ["no"]),
        (SINGLE, ["c"], [], ["maybe"]),
        (MULTIPLE, ["a", "c"], ["“4”: It is 2 × 2."], ["4", "missed: 3"]),
        (MATCHING, ["c", "a"], ["“cat”: That is a cow."], ["moo", "dog → mew"]),
        (TEXT, ["bayes"], ["Which kind?"], ["Bayes"]),
    ],
)
def test_a_wrong_answer_is_explained_and_counted(question, response, hints, counted_as):
    marked = mark(question, response)
    assert [each.message for each in marked.diagnoses] == hints
    assert list(marked.wrong_answers) == counted_as


def test_one_mistake_is_counted_alike_in_different_variants(quizzes):
    quiz = quizzes.quiz("impurity-and-splits")
    counted = set()
    for seed in "abc":
        question = quiz.question("gini-of-a-node", seed)
        for typed in (1 - float(question.answer[0]), 7 + ord(seed)):
            counted.update(mark(question, [f"{typed:.3f}"]).wrong_answers)
    assert counted == {"missing-one-minus", OTHER}


def test_what_a_student_types_stays_text():
    typed = "<script>[a](https://example.org) **b**"
    shown = review_of(TEXT, mark(TEXT, [typed])).given_html
    assert shown == "&lt;script&gt;[a](https://example.org) **b**"


def test_an_option_is_never_taken_for_a_list_or_a_quote():
    question = single("?", "> 3", ["- 1", "1.", "$x^2$", "a < b"], solution=".")
    options = form_of(question).options
    assert [each.label for each in options] == ["> 3", "- 1", "1.", "x2", "a < b"]
    assert "<math" in options[3].label_html


def test_a_figure_is_inline_with_its_data_as_text():
    question = number("?", 1, solution=".", figure=Figure("A dot", "<svg></svg>", "A < (1, 2)"))
    html = form_of(question).prompt_html
    assert "<svg></svg>" in html
    assert "<pre>A &lt; (1, 2)</pre>" in html


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("inner product (dot product)", 1),
        ("dot product or inner product", 1),
        ("dot product/sum", 0),
    ],
)
def test_synonyms_together_are_right_and_a_hedge_is_not(typed, points):
    question = text("?", ["inner product", "dot product"], solution=".")
    assert mark(question, [typed]).points == points
