"""An open database: one connection that writes, and one that only reads."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Self

import aiosqlite

from data import backup, files, schema
from data.changes import Statement

log = logging.getLogger(__name__)


class _Writing(aiosqlite.Connection):
    async def transact(self, statements: list[Statement]) -> None:
        """In one visit to the connection's thread: between visits, a busy event loop would keep it waiting."""

        def run() -> None:
            with self._conn as transaction:
                for sql, values in statements:
                    transaction.execute(sql, values)

        await self._execute(run)  # type: ignore[no-untyped-call]


def _connect(path: Path | str) -> _Writing:
    return _Writing(partial(sqlite3.connect, path, timeout=files.BUSY_SECONDS, isolation_level="IMMEDIATE"), 64)


class Database:
    def __init__(
        self, path: Path | None, writer: _Writing, reader: aiosqlite.Connection, resources: AsyncExitStack
    ) -> None:
        self.path = path
        self.reader = reader
        self._writer = writer
        self._resources = resources

    @classmethod
    async def open(cls, path: Path | None) -> Self:
        """Lock, check and migrate the file. With no path, the database is in memory."""
        async with AsyncExitStack() as resources:
            if path is None:
                writer = _connect(":memory:")
                reader = await resources.enter_async_context(writer)
                await schema.migrate(writer, 0)
            else:
                with files.explained(path):
                    resources.callback(files.lock(path).release)
                    version = await _inspect(path)
                    writer = _connect(path)
                    await resources.enter_async_context(writer)
                    await _prepare(writer, path, version)
                    reader = await resources.enter_async_context(files.connect_read_only(path))
            return cls(path, writer, reader, resources.pop_all())

    async def commit(self, changes: Iterable[Statement]) -> None:
        """All of the changes, or none. Only the casino's one writer may call this."""
        await self._writer.transact(list(changes))

    async def close(self) -> None:
        await self._resources.aclose()


async def _inspect(path: Path) -> int:
    """Look without writing, so that a file we refuse is left as it was."""
    if not path.exists():
        # It will hold live seeds.
        path.touch(mode=0o600)
    async with files.connect_read_only(path) as connection:
        version = await files.version_of(connection, path)
        await files.check_pages(connection, path)
    return version


async def _prepare(writer: aiosqlite.Connection, path: Path, version: int) -> None:
    # A write that is rolled back finds a locked or unwritable file now, and not at the first bet.
    await writer.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
    await writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;")
    # Play rewrites the same few pages, so a longer log means fewer copies of them into the file.
    await writer.executescript("PRAGMA wal_autocheckpoint = 8000;")
    if version < len(schema.migrations()):
        if version:
            log.info("Migrating the database. The old one is kept as %s", await backup.before_migration(path, version))
        await schema.migrate(writer, version)
