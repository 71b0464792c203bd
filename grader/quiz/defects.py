"""What can be wrong with one variant of a question."""

import math
from collections import Counter
from collections.abc import Iterator

from grader.quiz.marking import Result, is_right, mark
from grader.quiz.responses import MAX_OPTIONS, key_of
from grader.quiz.variants import Question, QuestionType


def defects_of(question: Question) -> Iterator[tuple[str, str]]:
    """Each as its kind, which is the same in every variant, and the detail."""
    kind, options = question.type, question.options
    if not (question.prompt.strip() and question.solution.strip() and question.answer):
        yield "it needs a prompt, an answer and a solution", ""
        return
    if not 0 <= question.tolerance < math.inf:
        yield "its tolerance must be a number, 0 or more", str(question.tolerance)
        return
    if kind not in (QuestionType.NUMBER, QuestionType.TEXT):
        if not 2 <= len(options) <= MAX_OPTIONS:
            yield f"it needs from 2 to {MAX_OPTIONS} options", f"it has {len(options)}"
            return
        if kind is QuestionType.MULTIPLE and len(options) == len(question.answer):
            yield "ticking everything earns full marks", "add a wrong option"
        for each in question.wrong:
            if kind is QuestionType.ORDERING and sorted(each.answer) != sorted(options):
                yield "a wrong answer is not an order of the options", " → ".join(each.answer)

    distractors = Counter(options) - Counter(question.answer)
    also_right = [each.answer for each in question.wrong if is_right(question, each.answer)]
    if kind is not QuestionType.ORDERING:
        also_right += [(option,) for option in distractors if option in question.answer]
    for answer in also_right:
        yield "a wrong answer is also right", " → ".join(answer)
    for option, count in Counter(" ".join(each.split()) for each in options).items():
        if count > 1 and (option,) not in also_right:
            yield "two options are the same", option
    if mark(question, key := key_of(question)).result is not Result.RIGHT:
        yield "the key does not earn full marks", ", ".join(key)
