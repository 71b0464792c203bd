"""What an exercise's checker says of one answer."""

from grader.author import case
from grader.judge.cases import Trial


def complaint(catalog, exercise_id, got, *arguments):
    """None if the answer is accepted."""
    trial = Trial(catalog.exercise(exercise_id), case(*arguments).arguments, public=True)
    found = trial.complaint(got)
    return found and found.message
