import subprocess

import pytest
from sqlalchemy import select

from grader.course.database import BadSetting, all_tables
from grader.course.demo.build import build_demo
from grader.course.service import Service
from tests.benchmarks.crowd import GRADER
from tests.course.conftest import shared_postgres
from tests.course.world import World

pytestmark = pytest.mark.parametrize("service", ["sqlite"], indirect=True)


@pytest.fixture
def url(request):
    server, _ = shared_postgres(request.config)
    return server.url(server.create())


def move(service, url):
    env = {"GRADER_DATA": str(service.folder)}
    return subprocess.run([GRADER, "move", url], env=env, capture_output=True, text=True)


def rows_of(service):
    with service.engine.connect() as connection:
        rows = {
            name: sorted(connection.execute(select(table)), key=repr)
            for name, table in all_tables().tables.items()
        }
    service.engine.dispose()
    return rows


def test_every_row_arrives_and_work_goes_on(service, url):
    build_demo(service)
    world = World(service)
    waiting, deleted = world.submit(), world.submit()
    world.db.delete(deleted)
    world.db.commit()
    world.db.close()
    before = rows_of(service)

    moved = move(service, url)
    assert f"{len(before['submissions']):,}  submissions" in moved.stdout, moved.stderr
    with Service(service.folder, database_url=url) as there:
        assert rows_of(there) == before
        world.service, world.db = there, there.session()
        world.course = world.db.merge(world.course)
        assert world.submit(student=world.person("Kim")).id > deleted.id
        world.grade_all()
        assert world.db.get(type(waiting), waiting.id).fraction == 1
        world.db.close()
    with pytest.raises(BadSetting, match="moved to PostgreSQL"):
        Service(service.folder)


def test_a_refused_move_changes_nothing(service, url, tmp_path):
    world = World(service)
    assert "Stop the service" in move(service, url).stderr
    world.db.close()
    before = rows_of(service)
    with Service(tmp_path / "other", database_url=url) as other:
        World(other).db.close()
        theirs = rows_of(other)
        for address, words in [
            (url, "not empty"),
            (url.replace("/test", "/absent"), "does not exist"),
            ("mysql://ida:hunter2@localhost/grader", "looks like postgresql://"),
        ]:
            refused = move(service, address)
            assert refused.returncode == 2
            assert words in refused.stderr and "hunter2" not in refused.stderr
        assert (rows_of(service), rows_of(other)) == (before, theirs)
