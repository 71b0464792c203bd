"""Staff's pages for a quiz: how each question fared, and what each student saw and answered."""

from flask import Blueprint, render_template, request

from grader.course import courses
from grader.course.marks import Marks
from grader.course.models.assignments import Kind
from grader.course.models.base import utc_now
from grader.course.quizzes import quizzes_of
from grader.course.quizzes.analysis import analyse
from grader.course.quizzes.standing import Standing
from grader.judge.prose import markdown_html
from grader.web.access import COURSE, Access, allow
from grader.web.context import course, db, me, service
from grader.web.paging import Page

blueprint = Blueprint("quiz_results", __name__, url_prefix=f"{COURSE}/quizzes/<quiz_id>")


@blueprint.get("/results")
@allow(Access.STAFF)
def overview(quiz_id: str) -> str:
    quiz = quizzes_of(service()).quiz(quiz_id)
    search = request.args.get("search", "")
    page = Page(courses.count_students(db(), course(), search))
    students = courses.students(db(), course(), search, page.offset, page.size)
    marks = Marks(db(), course(), [each.id for each in students], content_ids=[quiz.id])
    terms = marks.policy.terms(None, quiz.id, Kind.QUIZ)
    return render_template(
        "quiz/results.html",
        quiz=quiz,
        terms=terms,
        analysis=analyse(db(), course(), quiz.id, terms.item_id),
        class_size=courses.count_students(db(), course()),
        search=search,
        page=page,
        rows=[(each, marks.of(each.id, quiz.id, Kind.QUIZ)) for each in students],
        markdown_html=markdown_html,
    )


@blueprint.get("/students/<int:enrolment_id>")
@allow(Access.STAFF)
def student(quiz_id: str, enrolment_id: int) -> str:
    """The attempt that `?attempt=` names, or else the one that counts."""
    quiz = quizzes_of(service()).quiz(quiz_id)
    enrolment = courses.enrolment_by_id(db(), course(), enrolment_id)
    standing = Standing(db(), enrolment, quiz.id, utc_now(), viewer=me())
    latest = next((each.id for each in standing.graded + standing.practice), None)
    wanted = request.args.get("attempt", standing.mark.attempt_id or latest, type=int)
    attempt = standing.attempt(wanted) if wanted else None
    return render_template("quiz/student.html", quiz=quiz, standing=standing, attempt=attempt)
