import sqlite3
from contextlib import closing
from functools import partial

import pytest

from data import schema
from data.database import Database
from data.files import DatabaseError


@pytest.fixture
async def path(room):
    await room.play("alice: /bet pass 10")
    await room.casino.close()
    return room.path


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def overwrite(path, at, replacement):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(replacement)


def make_foreign(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda path: run(path, "PRAGMA user_version = 99"), "newer Boxcars"),
        (lambda path: path.write_text("Dear diary, " * 100), "corrupt or not a database"),
        (lambda path: overwrite(path, 3 * 4096, b"\xff" * 4096), "corrupt or not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "corrupt or not a database"),
        (make_foreign, "not a Boxcars database"),
        # SQLite will not write a file with this header byte, even for root, who ignores permissions.
        (lambda path: overwrite(path, 18, b"\x09"), "readonly database"),
    ],
)
async def test_a_database_that_cannot_be_used_gets_one_line_and_is_left_as_it_was(path, damage, reason):
    sound = path.read_bytes()
    damage(path)
    damaged = path.read_bytes()
    with pytest.raises(DatabaseError, match=reason) as error:
        await Database.open(path)
    assert "\n" not in str(error.value)
    assert path.read_bytes() == damaged
    path.write_bytes(sound)


async def test_one_process_writes_a_database(room):
    with pytest.raises(DatabaseError, match="locked by another Boxcars"):
        await Database.open(room.path)
    await room.play("alice: /bet pass 10")


async def test_a_database_that_another_program_has_locked_is_refused(path, monkeypatch):
    monkeypatch.setattr("data.connection.BUSY_SECONDS", 0)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(DatabaseError, match="locked by another program"):
            await Database.open(path)


async def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DatabaseError, match="is a folder"):
        await Database.open(tmp_path)
    with pytest.raises(DatabaseError, match="Cannot use"):
        await Database.open(tmp_path / "file" / "casino.db")


async def test_every_commit_is_synced_to_a_write_ahead_log(tmp_path):
    database = await Database.open(tmp_path / "new folder" / "100% #1?.db")
    found = [await database._writer.execute_fetchall(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    await database.close()
    assert found == [[("wal",)], [(2,)]]


def add_migration(monkeypatch, sql):
    released = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, partial(schema.run_script, sql)])
    return len(released)


async def test_a_migration_runs_once_after_a_backup(path, monkeypatch):
    version = add_migration(monkeypatch, "CREATE TABLE tips (chips);")
    for _ in range(2):
        await (await Database.open(path)).close()
    [backup] = (path.parent / "backups").iterdir()
    assert [run(file, "PRAGMA user_version") for file in (backup, path)] == [[(version,)], [(version + 1,)]]
    assert run(backup, "SELECT balance FROM members") == run(path, "SELECT balance FROM members") == [(990,)]


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    version = add_migration(monkeypatch, "DELETE FROM members; SELECT * FROM nowhere;")
    with pytest.raises(DatabaseError, match="nowhere"):
        await Database.open(path)
    monkeypatch.undo()
    assert run(path, "PRAGMA user_version") == [(version,)]
    assert run(path, "SELECT balance FROM members") == [(990,)]
