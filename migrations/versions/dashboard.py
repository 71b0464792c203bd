"""Index the diagnoses and the days that the dashboard counts."""

from alembic import op

revision = "dashboard"
down_revision = "core"


def upgrade() -> None:
    op.create_index("ix_feedback_diagnoses", "feedback", ["grading_id", "diagnosis_ids"])
    op.create_index(
        "ix_submissions_activity",
        "submissions",
        ["received_at", "course_id", "enrolment_id", "exercise_id"],
    )
