"""What a running casino does unasked: resuming tables, daily backups, and forgetting old data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable

from msgspec.structs import replace

from bot.casino.actions import tables
from bot.casino.actions.economy import DAY
from bot.casino.draft import Draft
from bot.casino.request import Request
from bot.casino.service import Casino
from data import backup, queries, reports
from data.records import RevealedSeed, TableKey, TableRecord

log = logging.getLogger(__name__)

REMOVED_GUILD_DAYS = 30
REVEALED_SEED_DAYS = 90
FIRST_ROUND_AFTER = 60

# Shows a channel its table's hash and the seed that start-up retired, and says whether it could.
PostSeeds = Callable[[TableRecord, RevealedSeed | None], Awaitable[bool]]


class Upkeep:
    def __init__(self, casino: Casino, serves: Callable[[int], bool]) -> None:
        """`serves` says which guilds are this process's. It leaves the others exactly as they are."""
        self._casino = casino
        self._serves = serves
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._posting: asyncio.Task[None] | None = None

    async def resume_tables(self) -> None:
        await self._for_each(await queries.guilds_with_open_tables(self._casino.reader), tables.resume)

    def start(self, post: PostSeeds) -> None:
        self._posting = asyncio.create_task(self._post_new_seeds(post))
        self._timer = asyncio.get_running_loop().call_later(FIRST_ROUND_AFTER, self._begin_round)

    async def stop(self) -> None:
        for pending in (self._timer, self._posting):
            if pending:
                pending.cancel()
        if tasks := [task for task in (self._round, self._posting) if task]:
            await asyncio.wait(tasks)

    async def note_membership(self, guilds: Iterable[int], *, present: bool) -> None:
        def note(draft: Draft) -> None:
            if present != (draft.guild.removed_at is None):
                draft.guild = replace(draft.guild, removed_at=None if present else draft.now)

        await self._for_each(guilds, note)

    async def reconcile(self, present: Collection[int]) -> None:
        """Catch up with the guilds that added or removed the bot while it was down."""
        stored = await queries.removal_times(self._casino.reader)
        await self.note_membership((g for g, at in stored.items() if at is None and g not in present), present=False)
        await self.note_membership((g for g, at in stored.items() if at is not None and g in present), present=True)

    async def run_round(self) -> None:
        """A backup that fails stops none of the rest, which may free the space that it needs."""
        casino = self._casino
        try:
            if casino.database.path and (made := await backup.daily(casino.database.path, casino.clock())):
                log.info("Backed up to %s", made)
        except Exception as error:
            log.error("The daily backup failed: %s", error)
        removed = await queries.removal_times(casino.reader)
        await self._for_each((guild for guild, at in removed.items() if at is not None), _erase_if_long_gone)
        await self._for_each(await queries.guilds_with_open_tables(casino.reader), tables.set_timers)
        await casino.write(Request(0), _erase_old_rows)

    def _begin_round(self) -> None:
        async def run() -> None:
            try:
                await self.run_round()
            except Exception:
                log.exception("The daily upkeep failed, and will be tried tomorrow")

        self._round = asyncio.create_task(run())
        self._timer = asyncio.get_running_loop().call_later(DAY, self._begin_round)

    async def _post_new_seeds(self, post: PostSeeds) -> None:
        """Where bets are standing, and one at a time. A hash that is not posted comes with the next reply instead."""
        try:
            for key in await queries.tables_with_chips(self._casino.reader):
                if self._serves(key.guild):
                    await self._post_new_seed(key, post)
        except Exception:
            log.exception("Could not post the new seeds' hashes")

    async def _post_new_seed(self, key: TableKey, post: PostSeeds) -> None:
        casino, request = self._casino, Request(key.guild, key.channel)
        record = await casino.read(request, lambda draft: draft.record(key.kind))
        if not record.seed.hash_shown:
            spent = await reports.revealed_seeds(casino.reader, key, 1)
            if await post(record, spent[0] if spent else None):
                await casino.write(request, lambda draft: tables.note_hash_shown(draft, record))

    async def _for_each(self, guilds: Iterable[int], action: Callable[[Draft], None]) -> None:
        """A few at a time, so that members' commands never queue behind them all."""
        own = [guild for guild in guilds if self._serves(guild)]
        for at in range(0, len(own), 100):
            some = own[at : at + 100]
            done = await asyncio.gather(*(self._casino.write(Request(g), action) for g in some), return_exceptions=True)
            for guild, error in zip(some, done, strict=True):
                if error:
                    log.error("Upkeep of guild %d failed: %r", guild, error)


def _erase_if_long_gone(draft: Draft) -> None:
    removed_at = draft.guild.removed_at
    if removed_at is not None and draft.now - removed_at >= REMOVED_GUILD_DAYS * DAY:
        log.info("Erasing guild %d, which removed the bot over %d days ago", draft.guild.id, REMOVED_GUILD_DAYS)
        draft.changes.erase_guild(draft.guild.id)


def _erase_old_rows(draft: Draft) -> None:
    now = draft.now
    draft.changes.erase_old(interactions=now - DAY, winnings=now - 8 * DAY, seeds=now - REVEALED_SEED_DAYS * DAY)
