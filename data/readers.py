"""Connections for reports, shared between guilds so that none starves another."""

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


class ReaderPool:
    """A guild runs one query at a time, and guilds take turns for the connections, which open as they are needed."""

    def __init__(self, connect: Callable[[], Awaitable[aiosqlite.Connection]]) -> None:
        self._connect = connect
        self._idle: list[aiosqlite.Connection] = []
        self._free = asyncio.Semaphore(MAX_CONNECTIONS)
        self._readers: WeakValueDictionary[int | None, PooledReader] = WeakValueDictionary()
        self._exports = asyncio.Semaphore(MAX_EXPORTS)
        self._exporting: set[tuple[int, int]] = set()

    def reader(self, guild: int | None) -> "PooledReader":
        """None is for quick look-ups, which have a place of their own, and so wait behind no report."""
        return self._readers.setdefault(guild, PooledReader(self, asyncio.Semaphore() if guild is None else self._free))

    @asynccontextmanager
    async def export(self, guild: int, member: int) -> AsyncIterator[bool]:
        """Wait for a turn to export. A member who is waiting or exporting already gets False, and no turn."""
        if (guild, member) in self._exporting:
            yield False
            return
        self._exporting.add((guild, member))
        try:
            reader = self.reader(guild)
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
    def __init__(self, pool: ReaderPool, places: asyncio.Semaphore) -> None:
        self._places = places
        self._pool = pool
        self._turn = asyncio.Lock()
        self.exporting = asyncio.Lock()

    async def execute_fetchall(self, sql: str, values: Iterable[Any], /) -> Iterable[sqlite3.Row]:
        async with self._turn, self._places:
            return await self._pool.fetch(sql, values)
