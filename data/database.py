"""An open database: one connection that writes, one that reads for commands, and a pool for other queries."""

import asyncio
import itertools
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Self

import aiosqlite

from data import backup, files, schema
from data.changes import Statement
from data.connection import BUSY_SECONDS, Connection
from data.readers import ConnectionPool

log = logging.getLogger(__name__)

STEPS_TO_A_CHECKPOINT = 8
# How often, and how many seconds apart, to try emptying the log while a query is reading it.
CLEARING_TRIES, CLEARING_PAUSE = 40, 0.05


class Database:
    def __init__(
        self, path: Path | None, writer: Connection, reader: aiosqlite.Connection, resources: AsyncExitStack
    ) -> None:
        self.path = path
        # Reads the records that commands are decided on. Nothing else uses it, so a command never waits for it.
        self.command_reader = reader
        self._writer = writer
        self._resources = resources
        self.pool = ConnectionPool(self._connect_reader)
        self._stepping = asyncio.Lock()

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
        """Make all of the changes, or none. Only the casino's writer may change the records that it caches."""
        statements = list(changes)

        def transact(connection: sqlite3.Connection) -> None:
            with connection:
                for sql, values in statements:
                    connection.execute(sql, values)

        await self._writer.run(transact)

    async def in_steps(self, work: Callable[[sqlite3.Connection], Iterator[None]]) -> None:
        """Run long work, committing at each `yield`. A commit of the writer's waits for one step at most."""
        steps = await self._writer.run(work)

        def step(connection: sqlite3.Connection) -> bool:
            with connection:
                return next(steps, True) is None

        for count in itertools.count(1):
            async with self._stepping:
                if not await self._writer.run(step):
                    return
                if count % STEPS_TO_A_CHECKPOINT == 0:
                    await self.checkpoint()

    async def checkpoint(self) -> None:
        """Copy the log into the file while play goes on. Otherwise a commit would have to, once the log was long."""
        if self.path:
            async with Connection(self.path) as connection:
                await connection.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")

    async def clear_log(self) -> None:
        """Empty the log, whose old pages hold what has been erased. A long query can prevent it."""
        for _ in range(CLEARING_TRIES):
            await self.checkpoint()
            if await self._writer.run(_truncate_log):
                return
            await asyncio.sleep(CLEARING_PAUSE)
        log.info("The write-ahead log is being read, so the daily upkeep will empty it")

    async def compact(self) -> None:
        """Rewrite the file with nothing but its rows. It holds up every commit, so it is not for a running bot."""
        await self._writer.executescript("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY;")

    async def _connect_reader(self) -> aiosqlite.Connection:
        if self.path is None:
            return self.command_reader
        return await self._resources.enter_async_context(files.connect_read_only(self.path))

    async def close(self) -> None:
        await self._resources.aclose()


def _truncate_log(connection: sqlite3.Connection) -> bool:
    """Empty the log, and say whether that worked. It does not wait for a query, since commits are waiting."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not busy


async def _inspect(path: Path) -> int:
    """Check the file and return its format. Nothing is written, so a file that is refused is left as it was."""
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
    await writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
    # Play rewrites the same few pages, so a longer log means fewer copies of them into the file.
    await writer.executescript("PRAGMA wal_autocheckpoint = 8000;")
    if version < len(schema.migrations()):
        if version:
            log.info("Migrating the database. The old one is kept as %s", await backup.before_migration(path, version))
        await writer.run(schema.migrate)
        if version:
            # Format 1 left erased rows readable in the file's free space.
            await writer.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")
    # A statement of many rows would spill its undo log to a file. This comes last: a migration needs too much room.
    await writer.executescript("PRAGMA temp_store = MEMORY;")
