import sqlite3
from contextlib import closing
from functools import partial

import pytest

from data import schema
from data.connection import Connection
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
    found = [
        await database._writer.execute_fetchall(f"PRAGMA {name}")
        for name in ("journal_mode", "synchronous", "fullfsync")
    ]
    await database.close()
    assert found == [[("wal",)], [(2,)], [(1,)]]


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
    assert list((path.parent / "backups").iterdir()) == [], "each restart would add another copy"


async def test_a_migration_with_no_room_says_so(path, monkeypatch):
    add_migration(monkeypatch, "PRAGMA max_page_count = 1; CREATE TABLE tips AS SELECT zeroblob(1e6);")
    with pytest.raises(DatabaseError, match="disk is too full"):
        await Database.open(path)
    monkeypatch.undo()


async def test_with_no_room_for_a_migrations_vacuum_the_database_opens_and_the_next_start_runs_it(
    path, monkeypatch, caplog
):
    class NoRoomToVacuum(sqlite3.Connection):
        def executescript(self, script):
            if "VACUUM" in script:
                raise sqlite3.OperationalError("database or disk is full")
            return super().executescript(script)

    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT printf('%.*c', 90000, '~'); DROP TABLE t"
        )
    add_migration(monkeypatch, "SELECT 1;")
    with monkeypatch.context() as full:
        full.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=NoRoomToVacuum))
        await (await Database.open(path)).close()
    assert "The database is sound" in caplog.text
    assert b"~" * 100 in path.read_bytes()
    await (await Database.open(path)).close()
    assert b"~" * 100 not in path.read_bytes()
    assert run(path, "SELECT name FROM sqlite_master WHERE name = 'vacuum_due'") == []


async def test_an_sqlite_that_is_too_old_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(DatabaseError, match=r"SQLite, 3\.31\.1, is too old: Boxcars needs 3\.33"):
        await Database.open(tmp_path / "casino.db")
    assert list(tmp_path.iterdir()) == []


async def test_only_the_connection_that_commits_makes_checkpoints(room):
    statements = []
    await room.database._writer.set_trace_callback(statements.append)
    await room.play("alice: /bet pass 10")
    before = room.path.read_bytes()
    await room.database.checkpoint()
    assert "wal_checkpoint" in "".join(statements)
    assert room.path.read_bytes() != before
    async with Connection(room.path) as other:
        assert await other.execute_fetchall("PRAGMA wal_autocheckpoint") == [(0,)]
