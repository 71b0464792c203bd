"""Say how to answer a question, and write an answer out, alike on a page and in a terminal."""

from grader.quiz.numbers import exactly
from grader.quiz.responses import key_of
from grader.quiz.variants import Answer, Question, QuestionType

_INSTRUCTIONS = {
    QuestionType.SINGLE: "Choose one.",
    QuestionType.MULTIPLE: "Tick all that apply. A wrong tick takes credit away.",
    QuestionType.MATCHING: "Choose one for each row. An option may fit several rows, or none.",
    QuestionType.ORDERING: "Put each item in one place.",
    QuestionType.TEXT: "Give the term alone: a word or a short phrase.",
}


def instruction(question: Question) -> str:
    if question.type is not QuestionType.NUMBER:
        return _INSTRUCTIONS[question.type]
    if question.tolerance:
        return f"Give a decimal or a fraction, to within ±{exactly(question.tolerance)}."
    return "Give the exact number."


def diagnoses_lead(question: Question, count: int) -> str:
    if not count:
        return ""
    if not question.generated or question.type in (QuestionType.MULTIPLE, QuestionType.MATCHING):
        return "Why that is wrong"
    return f"{'This mistake' if count == 1 else 'Each of these mistakes'} leads to your answer"


def rows_of(question: Question) -> tuple[str, ...]:
    """What each of the question's menus is labelled with."""
    if question.type is QuestionType.ORDERING:
        return tuple(f"Place {place}" for place in range(1, len(question.options) + 1))
    return question.rows


def key_lines(question: Question) -> list[str]:
    if question.options:
        return answer_lines(question, question.answer)
    return key_of(question)


def answer_lines(question: Question, answer: Answer) -> list[str]:
    if question.type is QuestionType.NUMBER:
        return [exactly(float(f"{float(each):.12g}")) for each in answer]
    if question.type is QuestionType.MATCHING:
        pairs = zip(question.rows, answer, strict=False)
        return [f"{row} → {option or 'nothing'}" for row, option in pairs]
    return list(answer)
