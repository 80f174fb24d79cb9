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
        missed = self._unsent.take(channel) if messages else []
        queue, first = messages, 0
        if missed:
            first = int(messages[0].replaces)
            queue = [*messages[:first], *(old.shown(_advice(interaction, old)) for old in missed), *messages[first:]]
        for at, message in enumerate(queue):
            change, posted = message.change, None
            try:
                if _takes_over(message):
                    change = None
                    await self._take_over(message, interaction, asked_at)
                elif not change or message.text or message.result or message.rows:
                    posted = await self._transport.send(message, interaction, asked_at)
            except SEND_ERRORS as error:
                unsent = [*map(Unsent, messages[:first]), *missed, *map(Unsent, messages[first:])]
                self._keep(channel, unsent[at:], error)
                return
            finally:
                if change:
                    self.live.note_change(TableKey(guild, channel, change.kind), change, interaction, posted)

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

    async def _take_over(self, message: Message, interaction: discord.Interaction, asked_at: float) -> None:
        key = TableKey(interaction.guild_id or 0, interaction.channel_id or 0, _kind(message) or "")
        if message.is_table and message.replaces and not interaction.response.is_done():
            await self.live.answer_press(key, message, interaction, asked_at)
        else:
            send = partial(self._transport.send, message, interaction, asked_at)
            await self.live.post(key, message, interaction, send)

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
