import pytest


@pytest.fixture
def idle_workers(app):
    """Nothing is graded until the test calls `world.grade_all()`."""
    app.extensions["workers"].stop()
