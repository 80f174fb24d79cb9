"""Sending a command's messages, in order. A failure here never undoes or reruns the command."""

import logging
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.casino.service import Casino
from bot.discord_app import permissions
from bot.discord_app.clock_skew import ClockSkew
from bot.discord_app.exchange import Address, Exchange
from bot.discord_app.live_message import Editor
from bot.discord_app.live_messages import LiveMessages
from bot.discord_app.pacer import Pacer
from bot.discord_app.transport import SEND_ERRORS, Posted, Transport, without_secrets
from bot.discord_app.unsent import Unsent, UnsentMessages
from bot.replies.message import Changed, Content, Ended, Live, Message, Private, Public

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.AutoShardedClient, casino: Casino, skew: ClockSkew, key: bytes) -> None:
        self.key = key
        self.skew = skew
        share = len(client.shard_ids) / client.shard_count if client.shard_ids and client.shard_count else 1
        self._transport = Transport(client, casino, skew, key, Pacer(share))
        self._unsent = UnsentMessages()
        self.live = LiveMessages(Editor(self._transport, casino))

    async def defer(self, exchange: Exchange) -> None:
        """Tell the member, in private, that an answer is coming."""
        if not exchange.is_answered:
            with suppress(*SEND_ERRORS):
                await exchange.interaction.response.defer(ephemeral=True, thinking=True)
                exchange.has_placeholder = True

    async def reply(self, exchange: Exchange, messages: list[Message]) -> None:
        """Answer an interaction. What the channel has missed comes first, unless the answer is an edit."""
        if messages:
            queue, after = list(map(Unsent, messages)), int(_replaces(messages[0]))
            queue[after:after] = self._unsent.take(exchange.address.channel)
            await self._send_all(exchange.address, queue, exchange, is_reply=True)

    async def post(self, address: Address, messages: list[Message]) -> bool:
        """Send what nobody in the channel has just asked for. Returns whether it was all sent."""
        subjects = [message.subject for message in messages if isinstance(message, Live | Changed | Ended)]
        token = next(filter(None, (self.live.token_for(address, subject) for subject in subjects)), None)
        return await self._send_all(address, list(map(Unsent, messages)), token, is_reply=False)

    async def _send_all(self, address: Address, queue: list[Unsent], token: Exchange | None, *, is_reply: bool) -> bool:
        """Send each message in turn. After a failure, any news among the rest is kept for later."""

        async def send(message: Content) -> Posted:
            if token and is_reply:
                return await self._transport.send(message, token, in_place=_replaces(message))
            return await self._transport.post(message, address, token)

        is_failing = False
        for at, unsent in enumerate(queue):
            try:
                match message := unsent.shown(_advice(token, unsent)):
                    case Changed(subject, note) if is_reply or not is_failing:
                        self.live.of(address, subject).note_change(note, token)
                    case Ended():
                        self.live.end(address, message)
                    case _ if is_failing:
                        pass
                    case Live(replaces=True) if token and (clicked := token.editable):
                        await self.live.of(address, message.subject).answer_click(message, token, clicked)
                    case Live():
                        await self.live.post(address, message, token, send(message))
                    case Private() | Public() if message.text or message.rows:
                        posted = await send(message)
                        if message.expires_with:
                            self.live.of(address, message.expires_with).delete_at_end(posted)
            except SEND_ERRORS as error:
                self._keep(address.channel, queue[at:], error)
                is_failing = True
        return not is_failing

    def _keep(self, channel: int, failed: list[Unsent], error: Exception) -> None:
        log.warning("Could not send in channel %d: %s", channel, without_secrets(error))
        code = error.code if isinstance(error, discord.Forbidden) else None
        self._unsent.keep(channel, (replace(unsent, forbidden=code) for unsent in failed))


def _replaces(message: Message | Content) -> bool:
    return isinstance(message, Private | Live) and message.replaces


def _advice(exchange: Exchange | None, unsent: Unsent) -> str:
    return permissions.advice(exchange, unsent.forbidden) if exchange and unsent.forbidden is not None else ""
