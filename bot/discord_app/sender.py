"""Sending a command's messages, in order. A failure here never undoes or reruns the command."""

import logging
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.casino.service import Casino
from bot.discord_app import permissions
from bot.discord_app.clock_skew import ClockSkew
from bot.discord_app.live_messages import LiveMessages
from bot.discord_app.pacer import Pacer
from bot.discord_app.transport import SEND_ERRORS, Transport, without_secrets
from bot.discord_app.unsent import Unsent, UnsentMessages
from bot.replies.message import Message
from data.records import TableKey

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.AutoShardedClient, casino: Casino, skew: ClockSkew, key: bytes) -> None:
        self.key = key
        self.skew = skew
        share = len(client.shard_ids) / client.shard_count if client.shard_ids and client.shard_count else 1
        self._transport = Transport(client, casino, skew, key, Pacer(share))
        self._unsent = UnsentMessages()
        self.live = LiveMessages(self._transport, casino)

    async def defer(self, interaction: discord.Interaction) -> None:
        if not interaction.response.is_done():
            with suppress(*SEND_ERRORS):
                await interaction.response.defer(ephemeral=True, thinking=True)
                interaction.extras["deferred"] = True

    async def reply(self, interaction: discord.Interaction, messages: list[Message], asked_at: float) -> None:
        """Whatever the channel has missed comes first, except that an edit can only be the first answer."""
        guild, channel = interaction.guild_id or 0, interaction.channel_id or 0
        queue = [(message, Unsent(message)) for message in messages]
        if queue and (missed := self._unsent.take(channel)):
            at = int(messages[0].replaces)
            queue[at:at] = [(old.shown(_advice(interaction, old)), old) for old in missed]
        for at, (message, _) in enumerate(queue):
            try:
                await self._reply(interaction, guild, channel, message, asked_at)
            except SEND_ERRORS as error:
                self._keep(channel, [unsent for _, unsent in queue[at:]], error)
                return

    async def post(self, guild: int, channel: int, messages: list[Message]) -> bool:
        """Send what nobody in the channel has just asked for. Returns whether it was all sent."""
        keys = [TableKey(guild, channel, kind) for message in messages if (kind := _kind(message))]
        token = next(filter(None, map(self.live.token_for, keys)), None)
        for at, message in enumerate(messages):
            key = TableKey(guild, channel, _kind(message) or "")
            send = partial(self._transport.post, message, key, token)
            try:
                if _takes_over(message):
                    await self.live.post(key, message, token, send)
                elif message.lines:
                    await send()
            except SEND_ERRORS as error:
                self._keep(channel, list(map(Unsent, messages[at:])), error)
                return False
            if message.change and not _takes_over(message):
                self.live.note_change(key, message.change, None, None)
        return True

    async def _reply(
        self, interaction: discord.Interaction, guild: int, channel: int, message: Message, asked_at: float
    ) -> None:
        key = TableKey(guild, channel, _kind(message) or "")
        send = partial(self._transport.send, message, interaction, asked_at)
        if message.is_table and message.replaces and not message.private and not interaction.response.is_done():
            await self.live.answer_press(key, message, interaction, asked_at)
        elif _takes_over(message):
            await self.live.post(key, message, interaction, send)
        elif not message.change:
            await send()
        else:
            posted = None
            try:
                posted = await send() if message.lines or message.rows else None
            finally:
                self.live.note_change(key, message.change, interaction, posted)

    def _keep(self, channel: int, failed: list[Unsent], error: Exception) -> None:
        log.warning("Could not send in channel %d: %s", channel, without_secrets(error))
        code = error.code if isinstance(error, discord.Forbidden) else None
        self._unsent.keep(channel, (replace(unsent, forbidden=code) for unsent in failed))


def _kind(message: Message) -> str | None:
    about = message.table or message.change
    return about.kind if about else None


def _takes_over(message: Message) -> bool:
    """Whether the message ends the life of its table's last public message."""
    return not message.private and (message.is_table or bool(message.change and message.change.closed))


def _advice(interaction: discord.Interaction, unsent: Unsent) -> str:
    return "" if unsent.forbidden is None else permissions.advice(interaction, unsent.forbidden)
