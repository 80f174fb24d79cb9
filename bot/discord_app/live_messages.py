"""Keeps each table's newest public message up to date, with at most one edit every two seconds."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import discord
from msgspec.structs import replace

from bot.casino.service import Casino
from bot.discord_app.clock_skew import made_at
from bot.discord_app.markdown import MAX_MESSAGE_LENGTH
from bot.discord_app.transport import SEND_ERRORS, Posted, Transport, is_usable, without_secrets
from bot.replies.current import current_message, store_post
from bot.replies.message import Message, TableChange
from bot.text.lines import Text, width
from data.records import TableKey
from data.tournament_records import TOURNAMENT
from games.core.errors import Refusal

log = logging.getLogger(__name__)

EDIT_INTERVAL = 2
NOTES_BUDGET = 250
# Each keeps an interaction. One that has been dropped is posted afresh at its next change.
MAX_TABLES = 600
# Seconds before a table swaps it for a newer one. Keeping each for a moment makes work for the garbage collector.
KEEP_INTERACTION = 10
# While commands are coming in crowds, an edit waits for a quiet moment, but only for so many of them.
# Edits take turns, so this is also the longest that the whole process goes between two.
QUIET_MOMENT, MAX_MOMENTS = 0.05, 10


@dataclass
class _Live:
    """One throw's live table."""

    # As it was last shown. None until it has been.
    message: Message | None = None
    posted: Posted | None = None
    # A recent interaction about the table, whose token can post in the channel.
    interaction: discord.Interaction | None = None
    notes: Text = field(default_factory=list)
    countdowns: list[Posted] = field(default_factory=list)
    shown_at: float = 0
    is_stale: bool = False
    is_sending: bool = False
    timer: asyncio.Handle | None = None


class LiveMessages:
    def __init__(self, transport: Transport, casino: Casino) -> None:
        self._transport = transport
        self._casino = casino
        self._clock = casino.clock
        self._tables: OrderedDict[TableKey, _Live] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()
        self._drawing = asyncio.Lock()
        self._crowds_seen = 0
        self._stopped = False

    def token_for(self, key: TableKey) -> discord.Interaction | None:
        """An interaction that can still be followed up, which needs no permission and is outside the rate limit."""
        live = self._tables.get(key)
        return live.interaction if live and live.interaction and is_usable(live.interaction) else None

    async def post(
        self,
        key: TableKey,
        message: Message,
        interaction: discord.Interaction | None,
        send: Callable[[], Awaitable[Posted]],
    ) -> None:
        """Send a table's new message, which takes over from the last."""
        old, live = (
            self._tables.pop(key, None),
            _Live(replace(message, picture=None), interaction=interaction, is_sending=True),
        )
        if message.is_table:
            self._remember(key, live)
        try:
            live.posted = await send()
        finally:
            self._done_sending(key, live)
            self._retire(key, old or _Live(), message.change)

    async def answer_press(self, key: TableKey, message: Message, press: discord.Interaction, asked_at: float) -> None:
        """A button on a live table has changed it. The answer is the edit, unless that would come too soon."""
        live = self._note(key, message.change, press)
        assert press.message
        if live.posted and press.message.id < live.posted.id:
            # An earlier throw's message must go on showing that throw.
            await press.response.defer()
            return self._schedule(key, live)
        if live.message and live.message.table != message.table:
            live.message, live.notes = None, live.notes[-1:]
        live.posted = Posted(press.message.id, press, is_original=True)
        if live.is_sending or self._wait_for(live):
            await press.response.defer()
            return self._schedule(key, live)
        live.is_sending, live.is_stale = True, False
        try:
            live.message = self._with_history(live, message)
            live.posted = await self._transport.send(live.message, press, asked_at)
        finally:
            self._done_sending(key, live)

    def note_change(
        self, key: TableKey, change: TableChange, interaction: discord.Interaction | None, reply: Posted | None
    ) -> None:
        """A move that was answered elsewhere has put the table's message out of date."""
        live = self._note(key, change, interaction)
        if change.is_countdown and reply:
            live.countdowns = [*live.countdowns[-4:], reply]
        self._schedule(key, live)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _note(self, key: TableKey, change: TableChange | None, interaction: discord.Interaction | None) -> _Live:
        live = self._tables.get(key) or self._remember(key, _Live())
        self._tables.move_to_end(key)
        live.is_stale = True
        if interaction and not (live.interaction and _is_as_good(live.interaction, interaction)):
            live.interaction = interaction
        if change and change.note:
            live.notes = [*live.notes[-2:], change.note]
        return live

    def _remember(self, key: TableKey, live: _Live) -> _Live:
        self._tables[key] = live
        if len(self._tables) > MAX_TABLES:
            self._tables.popitem(last=False)
        return live

    def _with_history(self, live: _Live, message: Message) -> Message:
        """An edit keeps the result that the table was posted with, and shows as many of the latest moves as fit."""
        message = replace(message, result=(live.message or message).result, notes=[], private=False, pings=())
        room = min(NOTES_BUDGET, MAX_MESSAGE_LENGTH - sum(width(line) + 1 for line in message.lines))
        notes = list(live.notes)
        while notes and sum(width(note) + 1 for note in notes) > room:
            del notes[0]
        return replace(message, notes=notes)

    def _wait_for(self, live: _Live) -> float:
        return min(EDIT_INTERVAL, max(0, live.shown_at + EDIT_INTERVAL - self._clock()))

    def _done_sending(self, key: TableKey, live: _Live) -> None:
        live.is_sending, live.shown_at = False, self._clock()
        if (
            key.kind == TOURNAMENT
            and self._tables.get(key) is live
            and live.posted
            and live.message
            and live.posted.id != live.message.posted_as
        ):
            self._later(0, partial(store_post, self._casino, key, live.posted.id))
        self._schedule(key, live)

    def _schedule(self, key: TableKey, live: _Live) -> None:
        if live.is_stale and not live.is_sending and not live.timer:
            live.timer = self._later(self._wait_for(live), lambda: self._refresh(key, live))

    def _later(self, seconds: float, work: Callable[[], Awaitable[object]]) -> asyncio.Handle:
        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                log.info("Could not update a live table: %s", refusal)
            except SEND_ERRORS as error:
                log.info("Could not update a live table: %s", without_secrets(error))
            except Exception:
                log.exception("Could not update a live table")

        def start() -> None:
            if not self._stopped:
                task = asyncio.create_task(run())
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

        loop = asyncio.get_running_loop()
        return loop.call_later(seconds, start) if seconds else loop.call_soon(start)

    async def _refresh(self, key: TableKey, live: _Live) -> None:
        live.timer = None
        if not live.is_stale or live.is_sending:
            return
        live.is_sending = True
        try:
            if message := await self._draw(key, live):
                await self._show(key, live, message)
                if self._tables.get(key) is not live:
                    # The throw was posted while this edit was on its way, perhaps with a countdown.
                    self._end_countdown(live)
        finally:
            self._done_sending(key, live)

    async def _draw(self, key: TableKey, live: _Live) -> Message | None:
        """The table as it is now, with its picture drawn. None if another message has taken over."""
        async with self._drawing:
            if self._tables.get(key) is live:
                await self._give_way()
            live.is_stale = False
            message = await current_message(self._casino, key) if self._tables.get(key) is live else None
            message = message and await self._transport.with_picture_drawn(message)
        return message if self._tables.get(key) is live else None

    async def _give_way(self) -> None:
        """Answers come before edits."""
        for _ in range(MAX_MOMENTS):
            if self._crowds_seen == self._casino.crowds:
                return
            self._crowds_seen = self._casino.crowds
            await asyncio.sleep(QUIET_MOMENT)

    async def _show(self, key: TableKey, live: _Live, message: Message) -> None:
        if live.message and live.message.table != message.table:
            live.message = live.posted = None
        message = self._with_history(live, message)
        live.posted = live.posted or self._stored(key, message.posted_as)
        if not (live.posted and await self._transport.edit(live.posted, message)):
            live.posted = await self._transport.post(message, key, self.token_for(key))
        live.message = replace(message, picture=None)

    def _stored(self, key: TableKey, message: int | None) -> Posted | None:
        return Posted(message, self._transport.channel(key.guild, key.channel)) if message else None

    def _retire(self, key: TableKey, old: _Live, change: TableChange | None) -> None:
        """Another message has taken over, so nothing should go on counting down, or offering what is over."""
        if change and change.note and (posted := old.posted or self._stored(key, change.posted_as)):
            self._later(
                self._wait_for(old), partial(self._transport.edit, posted, Message([change.note], private=False))
            )
        old.is_stale = False
        for countdown in old.countdowns:
            self._later(0, partial(self._transport.delete, countdown))
        self._end_countdown(old)

    def _end_countdown(self, old: _Live) -> None:
        if old.posted and old.message and old.message.countdown:
            message = replace(old.message, countdown=[])
            self._later(self._wait_for(old), partial(self._transport.edit_words, old.posted, message))


def _is_as_good(kept: discord.Interaction, newer: discord.Interaction) -> bool:
    return kept.response.is_done() and made_at(newer.id) - made_at(kept.id) < KEEP_INTERACTION
