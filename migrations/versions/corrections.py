"""Keep removed items, note an item's version, and follow a regrade to its end."""

import sqlalchemy as sa
from alembic import op

revision = "corrections"
down_revision = "audit_log"


def upgrade() -> None:
    op.add_column(
        "assignments",
        sa.Column("counts_practice", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    with op.batch_alter_table("items") as items:
        items.alter_column("assignment_id", existing_type=sa.Integer(), nullable=True)
        items.add_column(sa.Column("version", sa.Text(), nullable=True))
        items.add_column(
            sa.Column("mixed_versions", sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("regrades", sa.Column("approved_at", sa.DateTime(), nullable=True))
    op.add_column("regrades", sa.Column("discarded_at", sa.DateTime(), nullable=True))
    op.drop_index("ix_gradings_regrade_id", "gradings")
    op.create_index(
        "ix_gradings_of_regrade",
        "gradings",
        ["regrade_id", "submission_id", "exercise_version", "score", "max_score"],
    )
