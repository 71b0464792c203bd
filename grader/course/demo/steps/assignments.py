"""Two assignments that are open now."""

from datetime import timedelta

from grader.course.demo.build import Demo
from grader.course.models.assignments import Assignment, Item, Kind

ORDER = 20


def add(demo: Demo) -> None:
    tonight = demo.now.astimezone(demo.course.zone).replace(
        hour=23, minute=59, second=0, microsecond=0
    )
    for title, days_left, attempt_limit, exercise_ids in [
        ("Homework 1", 2, None, ["gini", "entropy"]),
        ("Homework 2", 9, 20, ["best-split", "knn-vote"]),
    ]:
        items = [
            Item(course_id=demo.course.id, kind=Kind.EXERCISE, content_id=name, position=position)
            for position, name in enumerate(exercise_ids)
        ]
        demo.db.add(
            Assignment(
                course_id=demo.course.id,
                title=title,
                opens_at=tonight - timedelta(days=14),
                due_at=tonight + timedelta(days=days_left),
                late_days=3,
                late_percent_per_day=10,
                attempt_limit=attempt_limit,
                items=items,
            )
        )
