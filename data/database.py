"""An open database: one connection that writes, and one that only reads."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

import aiosqlite

from data import backup, files, schema
from data.changes import Statement
from data.connection import Connection

log = logging.getLogger(__name__)


class Database:
    def __init__(
        self, path: Path | None, writer: Connection, reader: aiosqlite.Connection, resources: AsyncExitStack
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
                writer = Connection(":memory:")
                reader = await resources.enter_async_context(writer)
                await writer.run(schema.migrate)
            else:
                with files.explained(path):
                    resources.callback(files.lock(path).release)
                    version = await _inspect(path)
                    writer = Connection(path)
                    await resources.enter_async_context(writer)
                    await _prepare(writer, path, version)
                    reader = await resources.enter_async_context(files.connect_read_only(path))
            return cls(path, writer, reader, resources.pop_all())

    async def commit(self, changes: Iterable[Statement]) -> None:
        """All of the changes, or none. Only the casino's one writer may call this."""
        statements = list(changes)

        def transact(connection: sqlite3.Connection) -> None:
            with connection:
                for sql, values in statements:
                    connection.execute(sql, values)

        await self._writer.run(transact)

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


async def _prepare(writer: Connection, path: Path, version: int) -> None:
    # A write that is rolled back finds a locked or unwritable file now, and not at the first bet.
    await writer.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
    await writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;")
    # Play rewrites the same few pages, so a longer log means fewer copies of them into the file.
    await writer.executescript("PRAGMA wal_autocheckpoint = 8000;")
    if version < len(schema.migrations()):
        if version:
            log.info("Migrating the database. The old one is kept as %s", await backup.before_migration(path, version))
        await writer.run(schema.migrate)
