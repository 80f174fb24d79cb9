"""The one writer: decides commands in arrival order, and commits them in batches, each one transaction."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bot.casino.cache import GuildCache
from bot.casino.draft import Draft
from bot.casino.request import NOBODY, Busy, Expired, NotSaved, Repeated, Request
from bot.casino.seeds import SeedSource
from bot.casino.timers import Clock, Timers
from data import queries
from data.changes import Changes
from data.database import Database
from data.records import TableKey

log = logging.getLogger(__name__)

MAX_WAIT = 2
# Deciding a batch holds the event loop, so a batch has a bound. So has the number in it that must read from disk.
MAX_BATCH = 128
MAX_READ_AHEAD = 16
SPLIT_BATCH_AT = 32


class Job(Struct):
    request: Request
    action: Callable[[Draft], Any]
    # Whose accounts the action needs besides those seated. None means the whole guild.
    members: tuple[int, ...] | None
    writes: bool
    queued_at: float
    answer: asyncio.Future[Any]
    outcome: Any = None
    error: Exception | None = None

    def is_overdue(self, now: float) -> bool:
        """Only Discord's members have a deadline."""
        return self.request.member != NOBODY and not self.request.local and now - self.queued_at > MAX_WAIT


class Writer:
    def __init__(self, database: Database, clock: Clock, seeds: SeedSource, timers: Timers, cache: GuildCache) -> None:
        self._database = database
        self._clock = clock
        self._seeds = seeds
        self._timers = timers
        self._cache = cache
        self._queue: deque[Job] = deque()
        self._task: asyncio.Task[None] | None = None
        self._newest_id: int | None = None

    def submit(
        self, request: Request, action: Callable[[Draft], Any], members: tuple[int, ...] | None, *, writes: bool
    ) -> asyncio.Future[Any]:
        """The work runs in the writer's own task, so cancelling a caller cannot split a transaction."""
        answer = asyncio.get_running_loop().create_future()
        self._queue.append(Job(request, action, members, writes, self._clock(), answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return answer

    async def finish(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        while self._queue:
            await self._gather()
            waiting = len(self._queue)
            # Split a large batch in two, so that replies overlap the next commit.
            for size in (waiting - waiting // 2, waiting // 2) if waiting >= SPLIT_BATCH_AT else (waiting,):
                await self._serve([self._queue.popleft() for _ in range(min(size, MAX_BATCH))])

    async def _serve(self, batch: list[Job]) -> None:
        guilds = {job.request.guild for job in batch}
        try:
            await self._run(batch)
        except Exception as error:
            log.error("Could not save %d commands, so none of them happened: %r", len(batch), error)
            # The cache is ahead of the database now, so these guilds must be read again.
            self._cache.drop(guilds)
            for job in batch:
                job.error = NotSaved()
        self._cache.evict(guilds)
        for job in batch:
            if job.answer.done():
                continue
            if job.error:
                job.answer.set_exception(job.error)
            else:
                job.answer.set_result(job.outcome)

    async def _gather(self) -> None:
        """Let commands that have already arrived reach the queue. With none on their way, this takes no time."""
        queued = 0
        while queued < len(self._queue) < MAX_BATCH:
            queued = len(self._queue)
            # From the gateway to here is three turns of the event loop.
            for _ in range(3):
                await asyncio.sleep(0)

    async def _run(self, batch: list[Job]) -> None:
        applied = await self._applied(batch)
        started = self._clock()
        await self._load_ahead(batch, started)
        changes = Changes()
        deadlines: dict[TableKey, float | None] = {}
        for at, job in enumerate(batch):
            request, now = job.request, self._clock()
            if job.answer.done():
                continue
            if request.id in applied:
                job.error = Repeated()
                continue
            if job.writes and request.id is not None:
                # A refusal counts too: the member has been told that nothing happened.
                applied.add(request.id)
                changes.add_interaction(request.id, now)
            try:
                if job.is_overdue(started):
                    raise Busy
                if job.members is None or not self._cache.has(request.guild, job.members):
                    await self._load_for(job)
                if job.writes and request.expires_at is not None and self._clock() >= request.expires_at:
                    raise Expired
                draft = Draft(self._cache[request.guild], request, now, self._seeds)
                job.outcome = job.action(draft)
                if job.writes:
                    changes.extend(draft.stage())
                    deadlines.update(draft.deadlines)
            except Exception as error:
                job.error = error
            if changes.erasures:
                self._put_back(batch, at + 1)
        if changes:
            await self._database.commit(changes)
        if changes.erasures:
            self._cache.drop([batch[-1].request.guild])
        for key, when in deadlines.items():
            self._timers.set(key, when)

    async def _applied(self, batch: list[Job]) -> set[int]:
        """Which of the batch's ids are stored. Ids grow, so most are known to be new without looking."""
        if self._newest_id is None:
            self._newest_id = await queries.newest_interaction(self._database.reader)
        ids = [job.request.id for job in batch if job.writes and job.request.id is not None]
        doubtful = [known for known in ids if known <= self._newest_id]
        self._newest_id = max([self._newest_id, *ids])
        return await queries.applied(self._database.reader, doubtful) if doubtful else set()

    async def _load_ahead(self, batch: list[Job], now: float) -> None:
        """Under overload, reading for commands that will be dropped would leave no time for any other."""
        wanted = []
        for at, job in enumerate(batch):
            if not job.is_overdue(now) and not self._cache.has(job.request.guild, job.members or ()):
                wanted.append((job.request.guild, job.members or ()))
            if len(wanted) == MAX_READ_AHEAD:
                self._put_back(batch, at + 1)
        try:
            await self._cache.load(wanted)
        except Exception:
            log.warning("Could not read a batch's records. Trying each command's alone.")

    def _put_back(self, batch: list[Job], first: int) -> None:
        """End the batch early. The rest keep their places in the queue."""
        self._queue.extendleft(reversed(batch[first:]))
        del batch[first:]

    async def _load_for(self, job: Job) -> None:
        guild = job.request.guild
        everyone = await queries.member_ids(self._database.reader, guild) if job.members is None else job.members
        await self._cache.load([(guild, {job.request.member, *everyone})])
