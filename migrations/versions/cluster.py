"""Add what workers on other hosts need."""

import sqlalchemy as sa
from alembic import op

revision = "cluster"
down_revision = "core"


def upgrade() -> None:
    op.create_table(
        "served_exercises",
        sa.Column("exercise_id", sa.Text(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("exercise_id", name=op.f("pk_served_exercises")),
    )
    op.add_column(
        "jobs", sa.Column("announced", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
