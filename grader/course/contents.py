"""Exercises and quizzes as one list of what can be assigned."""

from functools import cache

from grader.course.models.assignments import Item, Kind
from grader.judge.catalog import Catalog, is_shipped
from grader.judge.errors import ContentError
from grader.judge.exercise import Exercise
from grader.quiz.catalog import Quizzes
from grader.quiz.quiz import Quiz

Key = tuple[Kind, str]


class Contents:
    def __init__(self, catalog: Catalog) -> None:
        found: dict[Key, Exercise | Quiz] = {}
        found |= {(Kind.EXERCISE, each.id): each for each in catalog.exercises()}
        found |= {(Kind.QUIZ, each.id): each for each in Quizzes(catalog).all()}
        self.in_teaching_order = found

    def title(self, key: Key) -> str:
        """The id stands in for content that is no longer installed."""
        content = self.in_teaching_order.get(key)
        return content.title if content else key[1]

    def is_shipped(self, key: Key) -> bool:
        content = self.in_teaching_order.get(key)
        return content is not None and is_shipped(content.folder)

    def version(self, key: Key) -> str | None:
        """None if it is no longer installed, or cannot be loaded."""
        content = self.in_teaching_order.get(key)
        try:
            return content.version if content else None
        except ContentError:
            return None


@cache
def contents_of(catalog: Catalog) -> Contents:
    return Contents(catalog)


def key_of(item: Item) -> Key:
    return item.kind, item.content_id
