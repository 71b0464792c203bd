"""Solutions written as students write them. Each file's first line lists its mistakes.

The files are synthetic, and the lists model-labelled.
"""

import pytest

from tests.judging import WRONG_SOLUTIONS, fails_when_pasted, judged, listed_mistakes, named


@pytest.mark.parametrize("file", WRONG_SOLUTIONS, ids=lambda f: f"{f.parent.name}/{f.stem}")
def test_loses_marks_and_is_explained(sandbox, catalog, file):
    exercise, source = catalog.exercise(file.parent.name), file.read_text()
    grading, feedback = judged(sandbox, exercise, source)

    assert grading.score < grading.max_score
    assert named(feedback) == listed_mistakes(source)
    assert fails_when_pasted(sandbox, exercise, source, feedback)
