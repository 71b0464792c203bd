import pytest

from grader.judge.catalog import Catalog
from grader.quiz.catalog import Quizzes

IMPORTS = "import numpy as np\nfrom grader.quiz.author import *\n"


@pytest.fixture(scope="session")
def quizzes(catalog):
    return Quizzes(catalog)


@pytest.fixture
def own_quiz(tmp_path):
    """Make a quiz of one question, `q`, from its TOML or from the body of its generator."""

    def make(toml='type = "generated"', body=None):
        folder = tmp_path / "mine"
        folder.mkdir(exist_ok=True)
        (folder / "quiz.toml").write_text(
            f'title = "Mine"\n[[question]]\nid = "q"\n{toml}', "utf-8"
        )
        if body:
            source = f"{IMPORTS}def q(rng, exercise):\n    " + "\n    ".join(body)
            (folder / "questions.py").write_text(source, "utf-8")
        return Quizzes(Catalog([tmp_path])).quiz("mine")

    return make
