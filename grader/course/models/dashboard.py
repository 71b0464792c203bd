"""What the dashboard needs of other tables."""

from sqlalchemy import Index

from grader.course.models.submissions import StoredFeedback

# So that counting a class's misconceptions reads none of the feedback itself.
Index("ix_feedback_diagnoses", StoredFeedback.grading_id, StoredFeedback.diagnosis_ids)
