"""Database files: locking them, reading them, and saying plainly what is wrong with one."""

import errno
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path, PurePath

import aiosqlite
import filelock
import msgspec

from data import schema
from data.connection import BUSY_SECONDS, Connection, Reader


class DatabaseError(Exception):
    """A database file cannot be used. The message is one line, for the host."""


class InUse(DatabaseError):
    """Another Boxcars has the database open."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever can go wrong with a database file into a DatabaseError."""
    try:
        yield
    except filelock.Timeout:
        raise InUse(f"{path} is locked by another Boxcars. Stop that one, or use another file.") from None
    except (sqlite3.Error, OSError, UnicodeError, msgspec.DecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise DatabaseError(f"{path} is locked by another program. Close it and try again.") from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or isinstance(error, msgspec.DecodeError):
            raise corrupt(path, str(error)) from error
        if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
            raise DatabaseError(f"The disk is too full to write {path}. Free some space, and try again.") from error
        cause = getattr(error, "strerror", None) or error
        raise DatabaseError(f"Cannot use {path}: {cause}. Check the path, its permissions and free space.") from error


def require_recent_sqlite() -> None:
    """Refuse an SQLite that would otherwise fail later, with only a syntax error to show why."""
    if sqlite3.sqlite_version_info < schema.OLDEST_SQLITE:
        needed = ".".join(map(str, schema.OLDEST_SQLITE))
        raise DatabaseError(
            f"This Python's SQLite, {sqlite3.sqlite_version}, is too old: Boxcars needs {needed} or later. "
            "Use a newer system, or Docker. The database was not changed."
        )


def corrupt(path: Path, detail: str) -> DatabaseError:
    return DatabaseError(f"{path} is corrupt or not a database ({' '.join(detail.split())}). Restore a backup.")


def lock(path: Path) -> filelock.BaseFileLock:
    """Take the lock that lets one process write a database. The system frees it if that process dies."""
    if path.is_dir():
        raise DatabaseError(f"{path} is a folder. Name a file, such as {path / 'boxcars.db'}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    held = filelock.FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    held.acquire()
    return held


def connect_read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{uri(path.resolve())}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def uri(path: PurePath) -> str:
    """Turn an absolute path into a URI. SQLite refuses a host, so a Windows share's server goes in the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


async def scalar(connection: Reader, sql: str) -> int:
    [(value,)] = await connection.execute_fetchall(sql, [])
    return int(value or 0)


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    """Return the format's number, or 0 for an empty database. Refuses a newer one, or another program's."""
    version = await scalar(connection, "PRAGMA user_version")
    ours = await scalar(connection, "PRAGMA application_id") == schema.APPLICATION_ID
    if version > (newest := len(schema.migrations())):
        raise DatabaseError(f"{path} is from a newer Boxcars (format {version}; this reads {newest}). Upgrade.")
    if not ours and (version or await scalar(connection, "SELECT count(*) FROM sqlite_master")):
        raise DatabaseError(f"{path} is not a Boxcars database. Use another file.")
    return version


async def check_pages(connection: aiosqlite.Connection, path: Path) -> None:
    [(verdict,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise corrupt(path, verdict)


@asynccontextmanager
async def stored_snapshot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Read one consistent state of a database, in the format that it has, even while a bot is writing to it."""
    with explained(path):
        if not path.is_file():
            raise DatabaseError(f"There is no database at {path}. Set BOXCARS_DB, or pass --db.")
        async with connect_read_only(path) as connection:
            await connection.execute("BEGIN")
            if not await version_of(connection, path):
                raise DatabaseError(f"{path} is empty: no Boxcars has used it.")
            yield connection


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Read a database in the newest format. An older one is migrated in a temporary copy, and is not changed."""
    async with stored_snapshot(path) as stored:
        if await version_of(stored, path) == len(schema.migrations()):
            yield stored
            return
        require_recent_sqlite()
        await check_pages(stored, path)
        # SQLite makes a nameless database in a private file, and deletes it on closing.
        async with Connection("") as copy:
            await stored.backup(copy)
            await copy.run(schema.migrate)
            yield copy
