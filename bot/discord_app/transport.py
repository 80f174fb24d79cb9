"""One message to Discord: as an answer, a follow-up, a channel post or an edit."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

import aiohttp
import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.casino.service import Casino
from bot.discord_app import markdown, permissions
from bot.discord_app.button_ids import Signer
from bot.discord_app.clock_skew import ClockSkew, library_clock
from bot.discord_app.components import Components
from bot.discord_app.edits import Edits
from bot.discord_app.pacer import Pacer
from bot.discord_app.picture_queue import PictureQueue
from bot.replies.message import Message
from bot.text.lines import mentioned
from data.records import TableKey

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord's codes for: unknown message, request too large, missing permissions, too many edits, archived thread.
RETRY_WITHOUT_EXTRAS = (10008, 40005, 50013, 30046, 50083)
# A token lasts 15 minutes.
TOKEN_SECONDS = 14 * 60

Destination = discord.Interaction | discord.PartialMessageable


class Posted(Struct, frozen=True):
    """A message that has been sent, and the way back to it."""

    id: int
    target: Destination
    # Whether it is the interaction's first answer, or the message whose button was pressed.
    is_original: bool = False


def is_usable(interaction: discord.Interaction) -> bool:
    """Whether its token can still post and edit."""
    age = library_clock() - interaction.extras.get("received_at", 0)
    return bool(interaction.response.is_done() and 0 <= age < TOKEN_SECONDS)


def without_secrets(error: Exception) -> str:
    """Not the error's own text: aiohttp's can hold the URL, and so the interaction's token."""
    return f"{type(error).__name__}, status {getattr(error, 'status', 'none')}, code {getattr(error, 'code', 'none')}"


class Transport:
    def __init__(self, client: discord.Client, casino: Casino, skew: ClockSkew, key: bytes, pacer: Pacer) -> None:
        self._skew = skew
        self._client = client
        self._casino = casino
        self._key = key
        self._pacer = pacer
        self._pictures = PictureQueue()
        self._edits = Edits()

    def channel(self, guild: int, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel, guild_id=guild)

    def send(self, message: Message, target: Destination, asked_at: float) -> Awaitable[Posted]:
        """`asked_at` is by `time.monotonic`."""
        if isinstance(target, discord.Interaction) and (content := _as_short_answer(message, target)):
            parts = {"view": self._components(message, target)} if message.rows else {}
            return self._answer(target, content, message.private, parts)
        return self._send_or_simplify(message, target, asked_at)

    async def post(self, message: Message, key: TableKey, interaction: discord.Interaction | None) -> Posted:
        """Send what nobody has just asked for: as a follow-up if there is an interaction, or else in the channel."""
        if interaction:
            with suppress(*SEND_ERRORS):
                return await self.send(message, interaction, time.monotonic())
        return await self.send(message, self.channel(key.guild, key.channel), time.monotonic())

    async def edit(self, posted: Posted, message: Message) -> bool:
        """Returns whether the message could be edited."""
        message = self._attachable(message, posted.target)

        async def parts() -> dict[str, Any]:
            # An edit cannot spill into a second message.
            content = markdown.split(await self._content(message, posted.target))[0]
            return await self._edit_parts(content, message, posted.target, time.monotonic())

        return await self._edit(posted, parts)

    async def edit_words(self, posted: Posted, message: Message) -> None:
        """Leave the picture and the buttons as they are."""

        async def parts() -> dict[str, Any]:
            return {"content": await self._content(message, posted.target)}

        await self._edit(posted, parts)

    async def delete(self, posted: Posted) -> None:
        """Delete an answer or a follow-up."""
        if isinstance(target := posted.target, discord.Interaction) and is_usable(target):
            await (
                target.delete_original_response() if posted.is_original else target.followup.delete_message(posted.id)
            )

    async def with_picture_drawn(self, message: Message) -> Message:
        if not message.picture:
            return message
        png = await self._pictures.draw(message.picture, None)
        return replace(message, picture=replace(message.picture, png=png) if png else None)

    async def _edit(self, posted: Posted, parts: Callable[[], Awaitable[dict[str, Any]]]) -> bool:
        """Through a token while there is one, and otherwise through the channel."""
        target = posted.target
        if isinstance(target, discord.Interaction) and is_usable(target):
            edit = partial(target.followup.edit_message, posted.id)
            with suppress(*SEND_ERRORS):
                await (target.edit_original_response if posted.is_original else edit)(**await parts())
                return True
        await self._pacer.wait()
        with suppress(*SEND_ERRORS):
            await (
                self.channel(target.guild_id or 0, _channel_id(target))
                .get_partial_message(posted.id)
                .edit(**await parts())
            )
            return True
        return False

    def _attachable(self, message: Message, target: Destination) -> Message:
        has_files = message.picture or message.file
        return _without_files(message) if has_files and not permissions.can_attach(self._client, target) else message

    async def _send_or_simplify(self, message: Message, target: Destination, asked_at: float) -> Posted:
        """A message that is refused for its extras is tried once without them."""
        try:
            return await self._send(self._attachable(message, target), target, asked_at)
        except discord.HTTPException as error:
            if error.code not in RETRY_WITHOUT_EXTRAS or not (message.picture or message.file or message.replaces):
                raise
            plainer = replace(message, replaces=False, picture=message.picture if error.status == 403 else None)
            return await self._send(_without_files(plainer), target, asked_at)

    async def _send(self, message: Message, target: Destination, asked_at: float) -> Posted:
        first, *rest = contents = markdown.split(await self._content(message, target))
        if (
            message.replaces
            and isinstance(target, discord.Interaction)
            and target.message
            and not target.response.is_done()
        ):
            await self._edits.make(
                target, target.message.id, partial(self._edit_parts, first, message, target, asked_at)
            )
            for more in rest:
                await self._send_new(more, Message([], private=message.private), target, asked_at)
            return Posted(target.message.id, target, is_original=True)
        for earlier in contents[:-1]:
            await self._send_new(earlier, Message([], private=message.private, pings=message.pings), target, asked_at)
        return await self._send_new(contents[-1], message, target, asked_at)

    async def _send_new(self, content: str, message: Message, target: Destination, asked_at: float) -> Posted:
        if isinstance(target, discord.PartialMessageable):
            await self._pacer.wait()
            asked_at = time.monotonic()
        elif target.response.is_done():
            # Only a first answer has a deadline.
            asked_at = time.monotonic()
        parts: dict[str, Any] = {"view": self._components(message, target)} if message.rows else {}
        files = await self._files(message, asked_at) if message.picture or message.file else []
        if message.pings:
            parts["allowed_mentions"] = discord.AllowedMentions(users=list(map(discord.Object, message.pings)))
        if isinstance(target, discord.Interaction) and target.extras.pop("deferred", False):
            # A deferred answer is private for good, so a public message must take its place.
            if message.private:
                edited = await target.edit_original_response(content=content, attachments=files, **parts)
                return Posted(edited.id, target, is_original=True)
            await target.delete_original_response()
        if files:
            parts["files"] = files
        if isinstance(target, discord.PartialMessageable):
            return Posted((await target.send(content, **parts)).id, target)
        if target.response.is_done():
            return Posted(
                (await target.followup.send(content, ephemeral=message.private, wait=True, **parts)).id, target
            )
        return await self._answer(target, content, message.private, parts)

    async def _answer(
        self, interaction: discord.Interaction, content: str, private: bool, parts: dict[str, Any]
    ) -> Posted:
        # A batch's replies are all worded before any is sent. Code that runs many times in a row runs faster.
        await asyncio.sleep(0)
        answer = (await interaction.response.send_message(content, ephemeral=private, **parts)).message_id or 0
        self._skew.note_answer(interaction.id, answer)
        return Posted(answer, interaction, is_original=True)

    async def _content(self, message: Message, target: Destination) -> str:
        """A mention that pings nobody can show as "unknown user", so everyone else is written by name."""
        lines = message.lines
        if not (members := mentioned(lines).difference(message.pings)):
            return markdown.markdown(lines)
        known = await self._casino.names(target.guild_id or 0, members)
        if isinstance(target, discord.Interaction):
            known = {**target.extras.get("names", {}), **known, target.user.id: target.user.display_name}
        return markdown.markdown(lines, {member: known.get(member) or "someone" for member in members})

    def _components(self, message: Message, target: Destination) -> Components:
        member = target.user.id if isinstance(target, discord.Interaction) else 0
        return Components(message, Signer(self._key, _channel_id(target), member))

    async def _edit_parts(self, content: str, message: Message, target: Destination, asked_at: float) -> dict[str, Any]:
        """Old buttons and an old picture must go even when there are no new ones."""
        files = await self._files(message, asked_at)
        return {"content": content, "view": self._components(message, target), "attachments": files}

    async def _files(self, message: Message, asked_at: float) -> list[discord.File]:
        if message.file:
            return [discord.File(BytesIO(message.file[1]), message.file[0])]
        if message.picture and (png := await self._pictures.draw(message.picture, asked_at)):
            return [discord.File(BytesIO(png), "table.png", description=message.picture.alt)]
        return []


def _as_short_answer(message: Message, interaction: discord.Interaction) -> str | None:
    """The content, if it is a first answer with nothing to attach, look up or split. Most are."""
    if message.picture or message.file or message.replaces or message.pings or interaction.response.is_done():
        return None
    user = interaction.user
    content = markdown.markdown(message.lines, {user.id: user.display_name})
    return None if "<@" in content or len(content) > markdown.ALWAYS_FITS else content


def _channel_id(target: Destination) -> int:
    return target.channel_id or 0 if isinstance(target, discord.Interaction) else target.id


def _without_files(message: Message) -> Message:
    if not (message.picture or message.file):
        return message
    return replace(message, text=[*message.text, permissions.NEEDS_ATTACH_FILES], picture=None, file=None)
