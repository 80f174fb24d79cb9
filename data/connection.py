"""A connection that can run a whole function on its own thread."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import aiosqlite

T = TypeVar("T")

BUSY_SECONDS = 1


class Reader(Protocol):
    """Anything that can answer a query: a connection, or a share of the pool."""

    def execute_fetchall(self, sql: str, values: Iterable[Any], /) -> Awaitable[Iterable[sqlite3.Row]]: ...


class Connection(aiosqlite.Connection):
    """A connection that can write."""

    def __init__(self, path: Path | str) -> None:
        super().__init__(partial(_connect, path), 64)

    async def __aenter__(self) -> Self:
        """Connect. If this is cancelled it still waits, or the thread could create the file after a clean-up."""
        connecting = asyncio.ensure_future(self)
        try:
            await asyncio.shield(connecting)
        except asyncio.CancelledError:
            await connecting
            await self.close()
            raise
        return self

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on the connection's thread in one go, so that a busy event loop cannot stall it midway."""
        done: T = await self._execute(lambda: work(self._conn))  # type: ignore[no-untyped-call]
        return done


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    # Without this, a sync on macOS leaves the data in the drive's cache. Other systems ignore it.
    connection.execute("PRAGMA fullfsync = ON")
    # Before SQLite 3.51.3, a checkpoint that races another connection's commit can corrupt the file.
    # So only `Database` makes checkpoints, on the connection that it commits with.
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    return connection
