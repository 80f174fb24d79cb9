"""One live message, and the task that keeps it up to date."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.casino.request import Request
from bot.casino.service import Casino
from bot.casino.tasks import BackgroundTasks
from bot.discord_app.exchange import Address, Exchange
from bot.discord_app.markdown import MAX_MESSAGE_LENGTH
from bot.discord_app.transport import SEND_ERRORS, Posted, Transport, without_secrets
from bot.replies.message import Ended, Live, Subject
from bot.text.lines import Line, Text, width
from games.core.errors import Refusal

log = logging.getLogger(__name__)

EDIT_INTERVAL = 2
MAX_NOTES, NOTES_BUDGET = 3, 250
MAX_EXPIRING = 5


@dataclass
class Editor:
    """What all live messages share."""

    transport: Transport
    casino: Casino
    tasks: BackgroundTasks = field(default_factory=BackgroundTasks)
    # Edits are read and drawn one at a time, so that they never crowd out answers.
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)


class LiveMessage:
    """A subject's message, from when it is posted until another takes over or the subject ends."""

    def __init__(self, editor: Editor, address: Address, subject: Subject) -> None:
        self._editor, self._transport = editor, editor.transport
        self._address = address
        self._subject = subject
        # What it last showed, and where and when.
        self._shown: Live | None = None
        self._posted: Posted | None = None
        self._shown_at = 0.0
        self._token: Exchange | None = None
        self._notes: Text = []
        self._expiring: list[Posted] = []
        self._is_stale = False
        self._ended: Ended | None = None
        # Held while the message is being sent, or is waiting for its next edit.
        self._busy = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    @property
    def token(self) -> Exchange | None:
        """The latest interaction about the subject, if it can still post in the channel."""
        return self._token if self._token and self._token.can_follow_up else None

    async def post(self, message: Live, token: Exchange | None, sending: Awaitable[Posted]) -> None:
        """Send the message for the first time."""
        async with self._busy:
            self._shown, self._token = replace(message, picture=None), token
            self._note_shown(message, await sending)

    async def answer_click(self, message: Live, click: Exchange, clicked: int) -> None:
        """Answer a click on the message with an edit. If that would come too soon, the edit follows later."""
        self._note(click, *message.notes)
        # An earlier throw's message must go on showing that throw.
        is_earlier = self._posted and clicked < self._posted.id
        if not is_earlier:
            if self._shown and self._shown.version != message.version:
                self._shown, self._notes = None, self._notes[-1:]
            self._posted = Posted(clicked, click, is_original=True)
        if is_earlier or self._busy.locked() or self._time_to_next_edit():
            self._wake()
            await click.interaction.response.defer()
            return
        async with self._busy:
            message = self._with_history(message)
            self._note_shown(message, await self._transport.send(message, click, in_place=True))

    def note_change(self, note: Line | None, token: Exchange | None) -> None:
        """Have the message edited soon, since a move that was answered elsewhere has put it out of date."""
        self._note(token, *([note] if note else []))
        self._wake()

    def delete_at_end(self, posted: Posted) -> None:
        self._expiring = [*self._expiring, posted][-MAX_EXPIRING:]

    def end(self, ended: Ended) -> None:
        """Stop following the subject. Nothing may go on counting down, or offering what is over."""
        self._ended = ended
        for posted in self._expiring:
            self._editor.tasks.start(self._transport.delete(posted))
        self._wake()

    def _note(self, token: Exchange | None, *notes: Line) -> None:
        self._token = token or self._token
        self._notes = [*self._notes, *notes][-MAX_NOTES:]

    def _note_shown(self, message: Live, posted: Posted) -> None:
        self._shown, self._posted = replace(message, picture=None), posted
        self._shown_at = self._editor.casino.clock()
        if posted.id != message.posted_as and not self._ended and (store := self._subject.store_post(posted.id)):
            self._editor.tasks.start(_logging_failure(self._editor.casino.write(Request(*self._address), store)))

    def _time_to_next_edit(self) -> float:
        return min(EDIT_INTERVAL, max(0, self._shown_at + EDIT_INTERVAL - self._editor.casino.clock()))

    def _wake(self) -> None:
        self._is_stale = True
        if not self._task or self._task.done():
            self._task = self._editor.tasks.start(self._keep_up())

    async def _keep_up(self) -> None:
        while self._is_stale:
            async with self._busy:
                await asyncio.sleep(self._time_to_next_edit())
                await _logging_failure(self._finish(self._ended) if self._ended else self._refresh())

    async def _refresh(self) -> None:
        async with self._editor.drawing:
            if self._ended:
                return
            self._is_stale = False
            message = await self._editor.casino.read(Request(*self._address), self._subject.current)
            message = message and await self._transport.with_picture_drawn(message)
        if not message or self._ended:
            return
        if self._shown and self._shown.version != message.version:
            self._shown = self._posted = None
        message, posted = self._with_history(message), self._posted or self._stored(message.posted_as)
        if not (posted and await self._transport.edit(posted, message)):
            posted = await self._transport.post(message, self._address, self.token)
        self._note_shown(message, posted)

    async def _finish(self, ended: Ended) -> None:
        self._is_stale = False
        if not (posted := self._posted or self._stored(ended.posted_as)):
            return
        if ended.last:
            await self._transport.edit(posted, ended.last)
        elif self._shown and self._shown.countdown:
            await self._transport.edit_words(posted, replace(self._shown, countdown=[]))

    def _stored(self, message: int | None) -> Posted | None:
        return Posted(message, self._address) if message else None

    def _with_history(self, message: Live) -> Live:
        """Keep the result that the message was posted with, and add as many of the latest moves as fit."""
        message = replace(message, result=(self._shown or message).result, notes=[], pings=())
        room = min(NOTES_BUDGET, MAX_MESSAGE_LENGTH - sum(width(line) + 1 for line in message.lines))
        notes = list(self._notes)
        while notes and sum(width(note) + 1 for note in notes) > room:
            del notes[0]
        return replace(message, notes=notes)


async def _logging_failure(work: Awaitable[None]) -> None:
    try:
        await work
    except Refusal as refusal:
        log.info("Could not update a live message: %s", refusal)
    except SEND_ERRORS as error:
        log.info("Could not update a live message: %s", without_secrets(error))
