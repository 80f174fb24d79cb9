"""A pool of read-only connections, shared between guilds so that none starves another."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite

MAX_CONNECTIONS = 3
# An export is built in memory.
MAX_EXPORTS = 2


class ConnectionPool:
    """Hands out readers that take turns on a few connections, which open as they are needed."""

    def __init__(self, connect: Callable[[], Awaitable[aiosqlite.Connection]]) -> None:
        self._connect = connect
        self._idle: list[aiosqlite.Connection] = []
        self._free = asyncio.Semaphore(MAX_CONNECTIONS)
        self._slow_readers: WeakValueDictionary[int, PooledReader] = WeakValueDictionary()
        self._exports = asyncio.Semaphore(MAX_EXPORTS)
        self._exporting: set[tuple[int, int]] = set()
        # For quick look-ups. It has a place of its own in the pool, so it never waits behind a slow query.
        self.quick_reader = PooledReader(self, asyncio.Semaphore())

    def slow_reader(self, guild: int) -> "PooledReader":
        """Return the guild's reader for queries that may be slow. It runs one at a time."""
        return self._slow_readers.setdefault(guild, PooledReader(self, self._free))

    @asynccontextmanager
    async def export(self, guild: int, member: int) -> AsyncIterator[bool]:
        """Wait for a turn to export. A member who is waiting or exporting already gets False, and no turn."""
        if (guild, member) in self._exporting:
            yield False
            return
        self._exporting.add((guild, member))
        try:
            reader = self.slow_reader(guild)
            async with reader.exporting, self._exports:
                yield True
        finally:
            self._exporting.discard((guild, member))

    async def fetch(self, sql: str, values: Iterable[Any]) -> Iterable[sqlite3.Row]:
        connection = self._idle.pop() if self._idle else await self._connect()
        try:
            return await connection.execute_fetchall(sql, values)
        finally:
            self._idle.append(connection)


class PooledReader:
    """Runs one query at a time, on whichever of the pool's connections is free."""

    def __init__(self, pool: ConnectionPool, places: asyncio.Semaphore) -> None:
        self._places = places
        self._pool = pool
        self._turn = asyncio.Lock()
        self.exporting = asyncio.Lock()

    async def execute_fetchall(self, sql: str, values: Iterable[Any], /) -> Iterable[sqlite3.Row]:
        async with self._turn, self._places:
            return await self._pool.fetch(sql, values)
