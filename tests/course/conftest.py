import os
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from sqlalchemy import event

from grader.course.service import Service
from tests.course.world import World
from tests.servers import Postgres


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("migrated")) as service:
        return service.folder


@cache
def shared_postgres(config):
    """One server for the whole run, and the name of a database on it that has the tables."""
    server = Postgres()
    config.add_cleanup(server.close)
    name = server.create()
    with Service(server.folder / "template", database_url=server.url(name)):
        return server, name


@contextmanager
def postgres_database(config):
    """The address of a new database that has the tables and no rows."""
    server, template = shared_postgres(config)
    name = server.create(like=template)
    yield server.url(name)
    server.drop(name)


@pytest.fixture
def service(migrated_folder, tmp_path, sandbox, catalog, request, monkeypatch):
    """An empty installation that shares the warm sandbox.

    It is on PostgreSQL if TEST_DATABASE=postgres, or if the test's parameter for it says so.
    """
    with ExitStack() as stack:
        url = None
        if getattr(request, "param", os.environ.get("TEST_DATABASE")) == "postgres":
            url = stack.enter_context(postgres_database(request.config))
            monkeypatch.setenv("GRADER_DATABASE_URL", url)  # for commands that the test runs
        service = Service(shutil.copytree(migrated_folder, tmp_path / "data"), database_url=url)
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
