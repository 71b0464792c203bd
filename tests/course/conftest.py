import shutil
from contextlib import contextmanager

import pytest
from sqlalchemy import event

from grader.course.service import Service
from tests.course.world import World


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("migrated")) as service:
        return service.folder


@pytest.fixture
def service(migrated_folder, tmp_path, sandbox, catalog):
    """An empty installation that shares the warm sandbox."""
    service = Service(shutil.copytree(migrated_folder, tmp_path / "data"))
    service.sandbox, service.catalog = sandbox, catalog
    yield service
    service.engine.dispose()


@pytest.fixture
def world(service):
    world = World(service)
    yield world
    world.db.close()


@pytest.fixture
def queries(service):
    """`with queries() as statements:` collects the SQL that is run."""

    @contextmanager
    def collect():
        statements = []

        def note(connection, cursor, statement, *_):
            statements.append(statement)

        event.listen(service.engine, "before_cursor_execute", note)
        yield statements
        event.remove(service.engine, "before_cursor_execute", note)

    return collect
