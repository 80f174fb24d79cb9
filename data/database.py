"""An open database: one connection that writes, and one that only reads."""

import logging
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

import aiosqlite

from data import backup, files, schema
from data.changes import Changes

log = logging.getLogger(__name__)


class Database:
    def __init__(
        self, path: Path | None, writer: aiosqlite.Connection, reader: aiosqlite.Connection, resources: AsyncExitStack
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
                reader = writer = await resources.enter_async_context(aiosqlite.connect(":memory:"))
                await schema.migrate(writer, 0)
            else:
                with files.explained(path):
                    resources.callback(files.lock(path).release)
                    version = await _inspect(path)
                    connection = aiosqlite.connect(path, timeout=files.BUSY_SECONDS, isolation_level="IMMEDIATE")
                    writer = await resources.enter_async_context(connection)
                    await _prepare(writer, path, version)
                    reader = await resources.enter_async_context(files.connect_read_only(path))
            return cls(path, writer, reader, resources.pop_all())

    async def commit(self, changes: Changes) -> None:
        """All of the changes, or none. Only the casino's one writer may call this."""
        try:
            for sql, values in changes:
                await self._writer.execute_fetchall(sql, values)
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise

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
    if version < len(schema.migrations()):
        if version:
            log.info("Migrating the database. The old one is kept as %s", await backup.before_migration(path, version))
        await schema.migrate(writer, version)
