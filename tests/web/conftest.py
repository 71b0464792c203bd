import pytest

from grader.course.workers import Workers
from grader.web.app import create_app
from tests.course.conftest import migrated_folder, queries, service, world  # noqa: F401
from tests.web.helpers import Client


@pytest.fixture(autouse=True)
def _push_request_context():
    """Replaces pytest-flask's, whose one shared context would leak a user into every client."""


@pytest.fixture
def app(service):  # noqa: F811
    workers = Workers(service)
    app = create_app(service, workers)
    app.testing, app.test_client_class = True, Client
    workers.start()
    yield app
    workers.stop()


@pytest.fixture
def client(app):
    """Anonymous."""
    return app.test_client()


@pytest.fixture
def client_of(app):
    """`client_of(world.student)` is a new client, signed in."""
    return lambda enrolment: app.test_client().sign_in_as(enrolment.user)
