"""The casino: what both front ends talk to."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.casino import tables
from bot.casino.calls import NOBODY, Call, Stale
from bot.casino.chance import Chance
from bot.casino.draft import Draft
from bot.casino.play import Played
from bot.casino.timers import Clock, Timers
from bot.casino.writer import Writer
from data.database import Database
from data.records import TableKey

T = TypeVar("T")


class Casino:
    def __init__(
        self,
        database: Database,
        announce: Callable[[Played], Awaitable[None]],
        *,
        clock: Clock = time.time,
        chance: Chance | None = None,
    ) -> None:
        """`announce` is given whatever no reply will show, such as what a timer makes happen."""
        self.database = database
        self.reader = database.reader
        self.clock = clock
        self.timers = Timers(clock, self._expire)
        self._announce = announce
        self._announcing: set[asyncio.Task[None]] = set()
        self._writer = Writer(database, clock, chance or Chance(), self.timers)

    async def do(self, call: Call, action: Callable[[Draft], T], *others: int) -> T:
        """Run an action, and return once it is committed. `others` are members that it needs besides the caller."""
        outcome: T = await self._writer.submit(call, partial(_act, action), (call.member, *others), keeps=True)
        return outcome

    async def do_to_everyone(self, call: Call, action: Callable[[Draft], T]) -> T:
        outcome: T = await self._writer.submit(call, partial(_act, action), None, keeps=True)
        return outcome

    async def look(self, call: Call, action: Callable[[Draft], T], *others: int) -> T:
        """Run an action and keep none of its changes."""
        outcome: T = await self._writer.submit(call, partial(_act, action), (call.member, *others), keeps=False)
        return outcome

    def announce_soon(self, news: list[Played]) -> None:
        """For tables that a command has moved on, but that its reply will not reach."""
        for played in news:
            task = asyncio.ensure_future(self._announce(played))
            self._announcing.add(task)
            task.add_done_callback(self._announcing.discard)

    async def close(self) -> None:
        await self.timers.stop()
        if self._announcing:
            await asyncio.wait(self._announcing, timeout=2)
        await self._writer.finish()
        await self.database.close()

    async def _expire(self, key: TableKey, when: float) -> None:
        if played := await self.do(Call(key.guild, key.channel), lambda draft: tables.expire(draft, key.kind, when)):
            await self._announce(played)


def _act(action: Callable[[Draft], T], draft: Draft) -> T:
    call = draft.call
    if call.saw and (record := draft.record(call.saw[0])).throw != call.saw[1]:
        raise Stale(record, draft.settings.limits)
    if call.member != NOBODY and draft.guild.removed_at is not None:
        draft.guild = replace(draft.guild, removed_at=None)
    return action(draft)
