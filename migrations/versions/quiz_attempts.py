"""Add quiz attempts."""

import sqlalchemy as sa
from alembic import op

revision = "quiz_attempts"
down_revision = "core"


def upgrade() -> None:
    op.create_table(
        "quiz_attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("enrolment_id", sa.Integer(), nullable=False),
        sa.Column("quiz_id", sa.Text(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=True),
        sa.Column("begun_as_practice", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("answered_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=True),
        sa.Column("handed_in_at", sa.DateTime(), nullable=True),
        sa.Column("fraction", sa.Double(), nullable=False),
        sa.Column("answers_json", sa.Text(), nullable=False),
        sa.Column("variant_json", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"],
            ["courses.id"],
            name=op.f("fk_quiz_attempts_course_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["enrolment_id"],
            ["enrolments.id"],
            name=op.f("fk_quiz_attempts_enrolment_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_quiz_attempts_item_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_quiz_attempts")),
        sqlite_autoincrement=True,
    )
    marks = ["course_id", "enrolment_id", "quiz_id", "item_id"]
    marks += ["answered_at", "ends_at", "handed_in_at", "fraction", "id"]
    op.create_index("ix_quiz_attempts_marks", "quiz_attempts", marks)
    op.create_index("ix_quiz_attempts_handed_in_at", "quiz_attempts", ["handed_in_at"])
    op.create_index("ix_quiz_attempts_enrolment_id", "quiz_attempts", ["enrolment_id"])
