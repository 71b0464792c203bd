"""Vouched addresses, held places, password links and wrong guesses."""

import sqlalchemy as sa
from alembic import op

revision = "people"
down_revision = "core"


def _owner(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")


def upgrade() -> None:
    for flag in ("email_vouched", "may_create_courses"):
        op.add_column(
            "users", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("enrolments", sa.Column("lms_id", sa.Text(), nullable=False, server_default=""))
    op.create_table(
        "held_places",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.String(32), nullable=False),
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("student_id", sa.Text(), nullable=False),
        sa.Column("lms_id", sa.Text(), nullable=False),
        _owner("held_places", "course_id", "courses"),
        _owner("held_places", "user_id", "users"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_held_places")),
        sa.UniqueConstraint("course_id", "user_id", name=op.f("uq_held_places_course_id_user_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_held_places_user_id"), "held_places", ["user_id"])
    op.create_table(
        "password_links",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("purpose", sa.String(32), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("sign_in_generation", sa.Integer(), nullable=False),
        sa.Column("issuer_id", sa.Integer(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        _owner("password_links", "user_id", "users"),
        _owner("password_links", "issuer_id", "users"),
        sa.PrimaryKeyConstraint("token_hash", name=op.f("pk_password_links")),
    )
    op.create_index(op.f("ix_password_links_user_id"), "password_links", ["user_id"])
    op.create_table(
        "guesses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_guesses")),
    )
    op.create_index(op.f("ix_guesses_key_hash"), "guesses", ["key_hash"])
    op.create_index(op.f("ix_guesses_expires_at"), "guesses", ["expires_at"])
