import stat
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from grader.course import queue, sqlite
from grader.course.database import BadSetting, all_tables, migrate
from grader.course.service import Service
from grader.course.work import run_next


def test_the_migrations_build_exactly_the_models(service):
    with service.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


@pytest.mark.parametrize("service", ["sqlite"], indirect=True)
def test_commits_are_durable_and_keys_enforced(service, world):
    world.submit()
    world.db.close()
    assert run_next(service, queue.QUICK)  # whose commits alone are not, on the same connection
    with service.engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        values = [connection.exec_driver_sql(f"PRAGMA {each}").scalar() for each in pragmas]
    assert values == ["wal", 2, 1]


def test_each_installation_has_a_private_key_of_its_own(tmp_path):
    keys = []
    for name in "aab":
        with Service(tmp_path / name) as service:
            keys.append(service.secret_key)
    assert keys[0] == keys[1] != keys[2]
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "a").iterdir()} == {0o600}


def test_a_later_releases_database_is_refused(service):
    with service.engine.begin() as connection:
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES ('from the future')")
    with pytest.raises(BadSetting, match="later release"):
        migrate(service.engine)


def test_writers_in_a_long_line_that_moves_do_not_give_up(tmp_path):
    engine = sqlite.connect(tmp_path / "file", busy_seconds=1)
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE numbers (number)")

    def write(number):
        with engine.begin() as connection:
            connection.exec_driver_sql(f"INSERT INTO numbers VALUES ({number})")
            time.sleep(0.05)

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(write, range(30)))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM numbers").scalar() == 30
