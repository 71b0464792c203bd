"""What the dashboard needs of other tables."""

from sqlalchemy import Index

from grader.course.models.submissions import StoredFeedback, Submission

# So that counting a class's misconceptions reads none of the feedback itself.
Index("ix_feedback_diagnoses", StoredFeedback.grading_id, StoredFeedback.diagnosis_ids)
# So that counting a day's submissions reads no other day's.
Index(
    "ix_submissions_activity",
    Submission.received_at,
    Submission.course_id,
    Submission.enrolment_id,
    Submission.exercise_id,
)
