"""A connection that can run a whole function on its own thread."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

import aiosqlite

T = TypeVar("T")

BUSY_SECONDS = 1


class Reader(Protocol):
    """Whatever can answer a query: a connection, or a share of several."""

    def execute_fetchall(self, sql: str, values: Iterable[Any], /) -> Awaitable[Iterable[sqlite3.Row]]: ...


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path | str) -> None:
        super().__init__(partial(sqlite3.connect, path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE"), 64)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in one visit to the thread. Between visits, a busy event loop would keep it waiting."""
        done: T = await self._execute(lambda: work(self._conn))  # type: ignore[no-untyped-call]
        return done
