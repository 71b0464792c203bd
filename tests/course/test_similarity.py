import random
from itertools import combinations

import pytest
from sqlalchemy import select

from grader.course.models.similarity import Fingerprint
from grader.course.similarity import checking, review
from grader.course.similarity.comparing import find_matches
from grader.course.similarity.fingerprints import fingerprint
from tests.course import disguises
from tests.course.world import RIGHT


@pytest.fixture
def cart(catalog):
    return catalog.exercise("cart")


@pytest.fixture
def flagged(sandbox, cart):
    """Who is paired with whom, by their places in the list."""

    def flagged(texts, solutions=(), starter="", function="cart"):
        given = [{"a.py": text} for text in [starter, *solutions, *texts]]
        first, *rest = fingerprint(sandbox, function, given)
        published = {f"solution {n}": each for n, each in enumerate(rest[: len(solutions)])}
        works = dict(enumerate(rest[len(solutions) :]))
        return {(each.work, each.other) for each in find_matches(works, published, first)}

    return flagged


@pytest.mark.parametrize("disguise", [disguises.renamed, disguises.padded, disguises.rewritten])
def test_a_disguised_copy_is_found(cart, flagged, disguise):
    texts = list(cart.solutions.values())
    assert flagged([*texts, disguise(texts[1], "cart", random.Random(1))]) == {(1, len(texts))}


def test_independent_right_answers_are_not_paired(catalog, flagged):
    for exercise in catalog.exercises():
        assert not flagged(list(exercise.solutions.values()), function=exercise.function)


def test_short_answers_are_never_flagged(flagged):
    assert not flagged([RIGHT, RIGHT], [RIGHT], function="gini")


def test_the_starter_and_what_many_share_are_discounted(cart, flagged):
    text = cart.solutions["reference.py"]
    assert flagged([text] * 3) == set(combinations(range(3), 2))
    assert not flagged([text] * 3, starter=text)
    assert not flagged([text] * 20)


def test_every_copy_of_a_solution_is_flagged_once_however_many_there_are(cart, flagged):
    text, rng = cart.solutions["reference.py"], random.Random(2)
    for count in (2, 30):
        copies = [disguises.padded(text, "cart", rng) for _ in range(count)]
        assert flagged(copies, [text]) == {(n, "solution 0") for n in range(count)}


def test_shared_code_that_the_answer_does_not_use_is_ignored(cart, flagged):
    notebook = f"{cart.solutions['reference.py']}\n{RIGHT}"
    assert not flagged([notebook, notebook], function="gini")


def test_source_that_cannot_be_parsed_costs_only_itself(sandbox):
    texts = ["def gini(:", "x = " + "(" * 5000, "def gini(a):\n return " + "a+" * 90_000 + "a"]
    *broken, fine = fingerprint(sandbox, "gini", [{"a.py": each} for each in [*texts, RIGHT]])
    assert broken == [[], [], []]
    assert [each.first_line for each in fine] == [4, 5]


def test_lines_are_counted_through_a_notebooks_cells(sandbox):
    text = "# %% cell 1\r\n%matplotlib inline\r\n\r\n"
    text += f"# %% cell 2\nbroken(\n# %% cell 5\n%%time\n{RIGHT}"
    (found,) = fingerprint(sandbox, "gini", [{"hw.ipynb": text}])
    lines = review.excerpts({"hw.ipynb": text}, {"hw.ipynb": [each.first_line for each in found]})
    assert [each.text for each in lines["hw.ipynb"] if each.matches] == RIGHT.splitlines()[3:]


def test_a_check_compares_students_counted_work_and_fingerprints_it_once(world, cart):
    copy = disguises.renamed(cart.solutions["reference.py"], "cart", random.Random(3))
    counted = world.submit(copy, exercise_id="cart")
    world.submit(cart.starter, exercise_id="cart")
    world.submit(copy, world.instructor, exercise_id="cart")
    world.grade_all()
    stored = []
    for _ in range(2):
        assert checking.claim(world.db, world.course)
        assert not checking.claim(world.db, world.course)
        checking.run_check(world.service, world.course)
        (pair,) = review.pairs(world.db, world.course)
        assert (pair.submission_id, list(pair.solution)) == (counted.id, ["reference.py"])
        stored.append(world.db.scalars(select(Fingerprint)).one())
        assert stored[-1].statements_json != "[]"
    assert stored[0] is stored[1]
    assert not review.has_newer_work(world.db, review.latest_check(world.db, world.course))
    world.submit()
    assert review.has_newer_work(world.db, review.latest_check(world.db, world.course))
