import pytest

from grader.lms.lti.sender import Sender
from tests.lms.lti.campus import Campus
from tests.lms.lti.stand_in import Lms
from tests.web.browser.conftest import browser, page_of, site  # noqa: F401
from tests.web.conftest import (  # noqa: F401
    _push_request_context,
    app,
    client,
    client_of,
    migrated_folder,
    queries,
    service,
    world,
)


@pytest.fixture
def lms(site, request):  # noqa: F811
    lms = Lms(site, getattr(request, "param", "moodle"))
    yield lms
    lms.close()


@pytest.fixture
def unconnected(world, site, lms, app, client_of):  # noqa: F811
    name = app.config["SESSION_COOKIE_NAME"]
    return Campus(world, site, lms, lambda enrolment: client_of(enrolment).get_cookie(name))


@pytest.fixture
def campus(unconnected):
    return unconnected.connect()


@pytest.fixture
def sender(service, lms):  # noqa: F811
    sender = Sender(service, poll_seconds=0.03)
    sender.start()
    yield sender
    sender.stop()
