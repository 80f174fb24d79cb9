"""Sending messages. A failure here never undoes or reruns a command."""

import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any

import aiohttp
import discord
from msgspec.structs import replace

from bot.casino.request import ShownThrow
from bot.discord_app import markdown
from bot.discord_app.button_ids import Signer
from bot.discord_app.components import Components
from bot.discord_app.edits import Edits
from bot.discord_app.picture_queue import PictureQueue
from bot.discord_app.unsent import UnsentMessages
from bot.replies.message import Message
from bot.text.lines import Text
from games.core.wording import SMALL_PRINT

log = logging.getLogger(__name__)

NEEDS_ATTACH_FILES = f"{SMALL_PRINT}No picture or file: a manager can grant me Attach Files here."
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord's codes for: unknown message, request too large, missing permissions, too many edits, archived thread.
RETRY_WITHOUT_EXTRAS = (10008, 40005, 50013, 30046, 50083)
MAX_COUNTDOWNS = 1000

Send = Callable[..., Awaitable[object]]
Target = discord.Interaction | discord.PartialMessageable


class Sender:
    def __init__(self, client: discord.Client, key: bytes) -> None:
        self.key = key
        self._client = client
        self._pictures = PictureQueue()
        self._edits = Edits()
        self._unsent = UnsentMessages()
        self._posted: OrderedDict[tuple[int, ShownThrow], Text] = OrderedDict()
        # A follow-up to the countdown needs no permission, and is outside the global rate limit.
        self._countdowns: dict[int, discord.Interaction] = {}

    async def reply(self, interaction: discord.Interaction, messages: list[Message], asked_at: float) -> None:
        channel = interaction.channel_id or 0
        signer = Signer(self.key, channel, interaction.user.id)
        if any(message.awaits_result for message in messages):
            self._countdowns.pop(channel, None)
            self._countdowns[channel] = interaction
            if len(self._countdowns) > MAX_COUNTDOWNS:
                del self._countdowns[next(iter(self._countdowns))]
        await self._deliver(self._unsent.add_to(channel, messages), signer, asked_at, interaction)

    async def defer(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)

    async def post(self, guild: int, channel: int, messages: list[Message]) -> bool:
        """What nobody in the channel has just asked for. Returns whether it was all sent."""
        signer, now = Signer(self.key, channel, 0), time.monotonic()
        countdown = self._countdowns.pop(channel, None)
        if countdown and countdown.response.is_done() and not countdown.is_expired():
            messages = await self._deliver(messages, signer, now, countdown, last_try=False)
        target = self._client.get_partial_messageable(channel, guild_id=guild)
        return not await self._deliver(messages, signer, now, target)

    async def _deliver(
        self, messages: list[Message], signer: Signer, asked_at: float, target: Target, *, last_try: bool = True
    ) -> list[Message]:
        """Returns those that were not sent."""
        for at, message in enumerate(messages):
            try:
                try:
                    await self._send(message, signer, asked_at, target, _can_attach(self._client, target))
                except discord.HTTPException as error:
                    if error.code not in RETRY_WITHOUT_EXTRAS or not (
                        message.picture or message.file or message.replaces
                    ):
                        raise
                    plainer = replace(message, replaces=False, picture=message.picture if error.status == 403 else None)
                    await self._send(plainer, signer, asked_at, target, can_attach=False)
            except SEND_ERRORS as error:
                log.warning("Could not send in channel %d: %s", signer.channel, _without_secrets(error))
                if last_try:
                    self._unsent.keep(signer.channel, messages[at:], forbidden=isinstance(error, discord.Forbidden))
                return messages[at:]
        return []

    async def _send(self, message: Message, signer: Signer, asked_at: float, target: Target, can_attach: bool) -> None:
        message = self._with_posted_result(signer.channel, message)
        content = markdown.markdown(message.lines)
        if not can_attach and (message.picture or message.file):
            content, message = f"{content}\n{NEEDS_ATTACH_FILES}", replace(message, picture=None, file=None)
        if message.replaces and isinstance(target, discord.Interaction) and target.message:
            first, *rest = markdown.split(content)
            await self._edits.make(target, target.message.id, partial(self._edited, first, message, signer, asked_at))
            for more in rest:
                await _send_function(target, message.private)(more)
            return

        parts: dict[str, Any] = {"view": Components(message, signer)} if message.rows else {}
        if files := await self._files(message, asked_at):
            parts["files"] = files
        ping = (
            {"allowed_mentions": discord.AllowedMentions(users=[discord.Object(message.ping)])} if message.ping else {}
        )
        *earlier, last = markdown.split(content)
        for some in earlier:
            await _send_function(target, message.private)(some, **ping)
        await _send_function(target, message.private)(last, **parts, **ping)

    def _with_posted_result(self, channel: int, message: Message) -> Message:
        """An edit of a live table keeps the result that the table was posted with."""
        if not message.table or message.private:
            return message
        result = self._posted.setdefault((channel, message.table), message.result)
        if len(self._posted) > MAX_COUNTDOWNS:
            self._posted.popitem(last=False)
        return replace(message, result=result)

    async def _edited(self, content: str, message: Message, signer: Signer, asked_at: float) -> dict[str, Any]:
        """Old buttons and an old picture must go even when there are no new ones."""
        files = await self._files(message, asked_at)
        return {"content": content, "view": Components(message, signer), "attachments": files}

    async def _files(self, message: Message, asked_at: float) -> list[discord.File]:
        if message.file:
            return [discord.File(BytesIO(message.file[1]), message.file[0])]
        if message.picture and (png := await self._pictures.draw(message.picture, asked_at)):
            return [discord.File(BytesIO(png), "table.png", description=message.picture.alt)]
        return []


def _without_secrets(error: Exception) -> str:
    """Not the error's own text: aiohttp's can hold the URL, and so the interaction's token."""
    return f"{type(error).__name__}, status {getattr(error, 'status', 'none')}, code {getattr(error, 'code', 'none')}"


def _send_function(target: Target, private: bool) -> Send:
    if isinstance(target, discord.PartialMessageable):
        return target.send
    send: Send = target.followup.send if target.response.is_done() else target.response.send_message
    return partial(send, ephemeral=private)


def _can_attach(client: discord.Client, target: Target) -> bool:
    if isinstance(target, discord.Interaction):
        return target.app_permissions.attach_files
    channel = client.get_channel(target.id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return True
    return channel.permissions_for(channel.guild.me).attach_files
