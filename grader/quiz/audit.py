"""Test a quiz itself, on many variants of each question."""

from collections import Counter
from collections.abc import Iterator

from grader.judge.errors import ContentError, blaming
from grader.quiz.html import form_of, review_of
from grader.quiz.manifest import MANIFEST, Generated
from grader.quiz.quiz import MAX_DRAWS, Draw, Quiz
from grader.quiz.variants import Question
from grader.quiz.wording import key_lines

# At this mean, MAX_DRAWS in a row are rejected about twice in a billion variants.
_MOST_MEAN_TRIES = MAX_DRAWS / 20
_RENDERED = 3
_ENOUGH_TO_COUNT = 100


def audit(quiz: Quiz, variants: int) -> list[str]:
    """Every defect found, each naming its file. The seeds are fixed, so a run can be repeated."""
    try:
        question_ids = quiz.question_ids
    except ContentError as error:
        return [str(error)]
    defects = []
    for question_id in question_ids:
        try:
            for defect in _defects(quiz, question_id, variants):
                defects.append(f"{quiz.place_of(question_id)}: {defect}")
        except ContentError as error:
            defects.append(str(error))
    return list(dict.fromkeys(defects))


def _defects(quiz: Quiz, question_id: str, variants: int) -> Iterator[str]:
    generated = isinstance(quiz.entries[question_id], Generated)
    seeds = range(1, variants + 1 if generated else 2)
    draws = [next(quiz.draws(question_id, str(seed))) for seed in seeds]

    counts = Counter(kind for draw in draws for kind in dict(draw.defects))
    for kind, count in counts.items():
        detail = next(dict(draw.defects)[kind] for draw in draws if kind in dict(draw.defects))
        how_often = f", in {count} of {len(draws)} variants" if generated else ""
        yield f"{kind}{how_often}{f' ({detail})' if detail else ''}"
    if generated:
        yield from _as_a_generator(quiz, question_id, draws)
    for draw in [each for each in draws if not each.defects][:_RENDERED]:
        yield from _rendering(quiz, draw.question)


def _as_a_generator(quiz: Quiz, question_id: str, draws: list[Draw]) -> Iterator[str]:
    questions = [draw.question for draw in draws]
    if repr(next(quiz.draws(question_id, "1")).question) != repr(questions[0]):
        yield "one seed gives two different variants; draw only from `rng`"
    answers = Counter((each.rows, *key_lines(each)) for each in questions)
    if len(draws) >= _ENOUGH_TO_COUNT and (most := max(answers.values())) > 0.75 * len(draws):
        yield f"{most} of {len(draws)} variants have the same answer, so it can be passed on"
    if (tries := sum(draw.tries for draw in draws) / len(draws)) > _MOST_MEAN_TRIES:
        yield f"only 1 draw in {tries:.0f} is accepted, so a student may get none"


def _rendering(quiz: Quiz, question: Question) -> Iterator[str]:
    with blaming(quiz.folder / MANIFEST, f"rendering question {question.id}"):
        form_of(question)
        review_of(question)
    if "![" in question.prompt + question.solution:
        yield "a Markdown image is not stored with the variant; use `figure`"
    for figure in filter(None, [question.figure, question.solution_figure]):
        if not (figure.caption.strip() and figure.text.strip()):
            yield "a figure needs a caption and a text alternative"
