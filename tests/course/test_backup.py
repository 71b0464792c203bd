import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from click.testing import CliRunner
from sqlalchemy import select

from grader import bundled
from grader.cli.app import app
from grader.course import accounts
from grader.course.backup.restoring import restore
from grader.course.backup.saving import save_backup
from grader.course.database import (
    BadSetting,
    alembic_config,
    all_tables,
    is_up_to_date,
    open_engine,
)
from grader.course.errors import Refused
from grader.course.models.people import User
from grader.course.service import SQLITE_FILE, Service
from tests.course import quizzing
from tests.course.conftest import postgres_database
from tests.web.helpers import running

on_sqlite = pytest.mark.parametrize("service", ["sqlite"], indirect=True)


def everything(service):
    with service.engine.connect() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in all_tables().sorted_tables
        }


def grader(folder, *arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), env={"GRADER_DATA": str(folder)})


def altered(backup, changes):
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for name, data in (members | changes).items():
            archive.writestr(name, data)


@pytest.fixture
def backup(world, tmp_path):
    world.assign("gini")
    quizzing.assign(world)
    quizzing.sit(world)
    world.submit()
    world.grade_all()
    (world.service.folder / "keys").mkdir()
    (world.service.folder / "keys" / "tool.pem").write_text("private")
    assert grader(world.service.folder, "backup", tmp_path / "b.zip").exit_code == 0
    return tmp_path / "b.zip"


@pytest.mark.parametrize("service", ["sqlite", "postgres"], indirect=True)
def test_everything_comes_back(service, backup, tmp_path):
    restore(backup, tmp_path / "new")
    with Service(tmp_path / "new") as restored:
        assert everything(restored) == everything(service)
        assert restored.secret_key == service.secret_key
    assert (tmp_path / "new/keys/tool.pem").read_text() == "private"
    for file in (backup, tmp_path / "new/secret-key", tmp_path / "new" / SQLITE_FILE):
        assert file.stat().st_mode & 0o777 == 0o600


def test_a_backup_goes_into_postgres_and_replaces_it_only_when_told(
    service, backup, tmp_path, request
):
    with postgres_database(request.config) as url:
        restore(backup, tmp_path / "new", database_url=url)
        with Service(tmp_path / "new", database_url=url) as restored:
            with restored.session.begin() as db:
                db.add(User(name="Later"))
            with pytest.raises(Refused, match="in use"):
                restore(backup, tmp_path / "new", database_url=url, replace=True)
        with pytest.raises(Refused, match="already holds data"):
            restore(backup, tmp_path / "new", database_url=url)
        done = restore(backup, tmp_path / "new", database_url=url, replace=True)
        assert b"Later" in (done.replaced / "from-postgres.sqlite3").read_bytes()
        with Service(tmp_path / "new", database_url=url) as restored:
            assert everything(restored) == everything(service)


@on_sqlite
def test_a_backup_is_one_moment_while_others_write(world, tmp_path):
    stop = threading.Event()

    def write_in_pairs():
        while not stop.is_set():
            with world.service.session.begin() as db:
                db.add_all([User(name="One"), User(name="Two")])

    writer = threading.Thread(target=write_in_pairs)
    writer.start()
    try:
        for number in range(3):
            save_backup(tmp_path / f"{number}.zip", world.service.folder, [])
    finally:
        stop.set()
        writer.join()
    restore(tmp_path / "2.zip", tmp_path / "new")
    with Service(tmp_path / "new") as restored:
        names = [row.name for row in everything(restored)["users"]]
    assert names.count("One") == names.count("Two") > 0


@on_sqlite
def test_a_running_service_is_backed_up_with_its_exercises_and_never_restored_over(world, tmp_path):
    folder, own = world.service.folder, tmp_path / "own"
    shutil.copytree(bundled.EXERCISES / "gini", own / "secret-gini")
    with running("serve", "--exercises", own, env=os.environ | {"GRADER_DATA": str(folder)}):
        saved = grader(folder, "backup", folder).stdout.strip()
        refused = grader(folder, "restore", "--replace", saved)
        assert (refused.exit_code, "Stop it first" in refused.stderr) == (2, True)
    shutil.rmtree(own)
    assert "are gone" in grader(folder, "backup", tmp_path).stderr

    for source, target in [(None, "first"), ("first", "second")]:
        saved = grader(tmp_path / source, "backup", tmp_path).stdout.strip() if source else saved
        done = restore(Path(saved), tmp_path / target)
        with Service(tmp_path / target, done.own_folders) as restored:
            assert restored.catalog.exercise("secret-gini").checks


@on_sqlite
def test_data_is_replaced_only_when_told_and_is_then_set_aside(world, backup):
    folder, before = world.service.folder, everything(world.service)
    world.person("Later")
    world.db.close()
    world.service.engine.dispose()
    assert "--replace" in grader(folder, "restore", backup).stderr
    done = restore(backup, folder, replace=True)
    assert everything(world.service) == before
    with Service(done.replaced) as earlier:
        assert "Later" in [row.name for row in everything(earlier)["users"]]
    save_backup(backup, folder, [])
    with ZipFile(backup) as archive:
        assert not [name for name in archive.namelist() if "replaced" in name]


def test_a_cookie_from_after_the_backup_signs_in_no_newcomer(world, backup, tmp_path):
    cookie = accounts.sign_in_token(world.person("Later").user)
    restore(backup, tmp_path / "new")
    with Service(tmp_path / "new") as restored, restored.session() as db:
        accounts.create_user(db, "Newcomer", None)
        assert accounts.user_by_token(db, cookie) is None


def test_an_installation_that_was_never_used_needs_no_telling(backup, tmp_path):
    Service(tmp_path / "new").close()
    assert restore(backup, tmp_path / "new").replaced


def spoil_bytes(backup):
    data = bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 0xFF
    backup.write_bytes(data)


def name_a_path(name):
    def spoil(backup):
        with ZipFile(backup) as archive:
            manifest = json.loads(archive.read("backup.json"))
        path = name.format(backup.parent)
        manifest["files"].append(path)
        altered(backup, {"backup.json": json.dumps(manifest), f"data/{path}": "x"})

    return spoil


@on_sqlite
@pytest.mark.parametrize(
    "spoil",
    [
        spoil_bytes,
        lambda backup: backup.write_bytes(backup.read_bytes()[:-200]),
        lambda backup: altered(backup, {f"data/{SQLITE_FILE}": "not a database"}),
        lambda backup: altered(backup, {f"data/{SQLITE_FILE}": ""}),
        lambda backup: altered(backup, {"backup.json": '{"format": 2}'}),
        name_a_path("../../escaped"),
        name_a_path("{}/escaped"),
    ],
)
def test_a_bad_backup_changes_nothing(world, backup, tmp_path, spoil):
    spoil(backup)
    before = sorted(tmp_path.rglob("*")), everything(world.service)
    with pytest.raises(Refused):
        restore(backup, world.service.folder, replace=True)
    assert (sorted(tmp_path.rglob("*")), everything(world.service)) == before


def test_a_backup_of_the_first_schema_opens_and_a_later_releases_is_refused(backup, tmp_path):
    file = tmp_path / "old.sqlite3"
    engine = open_engine(file)
    with engine.begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, ScriptDirectory.from_config(config).get_base())
    engine.dispose()
    altered(backup, {f"data/{SQLITE_FILE}": file.read_bytes()})
    restore(backup, tmp_path / "new")
    with Service(tmp_path / "new", may_upgrade=False) as restored:
        assert is_up_to_date(restored.engine)

    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    altered(backup, {f"data/{SQLITE_FILE}": file.read_bytes()})
    with pytest.raises(BadSetting, match="later release"):
        restore(backup, tmp_path / "newer")
    assert not list((tmp_path / "newer").iterdir())


def test_no_backup_is_made_of_nothing_or_over_another_file(world, tmp_path):
    assert "no installation" in grader(tmp_path / "mistyped", "backup", tmp_path).stderr
    (tmp_path / "notes.txt").write_text("mine")
    assert grader(world.service.folder, "backup", tmp_path / "notes.txt").exit_code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_backup_holds_no_earlier_one_whatever_its_name(world, tmp_path):
    folder = world.service.folder
    for target in (folder / "before.zip", tmp_path / "after.zip"):
        save_backup(target, folder, [])
    assert "data/before.zip" not in ZipFile(tmp_path / "after.zip").namelist()
