"""Index the diagnoses that the dashboard counts."""

from alembic import op

revision = "dashboard"
down_revision = "core"


def upgrade() -> None:
    op.create_index("ix_feedback_diagnoses", "feedback", ["grading_id", "diagnosis_ids"])
