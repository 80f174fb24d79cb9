"""One message to Discord: as an answer, a follow-up, a channel post or an edit."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

import aiohttp
import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.casino.service import Casino
from bot.discord_app import markdown, permissions
from bot.discord_app.button_ids import Signer
from bot.discord_app.clock_skew import ClockSkew
from bot.discord_app.components import components
from bot.discord_app.edits import Edits
from bot.discord_app.exchange import Address, Destination, Exchange, address_of
from bot.discord_app.pacer import Pacer
from bot.discord_app.picture_queue import PictureQueue
from bot.replies.message import Content, Private
from bot.text.lines import mentioned

C = TypeVar("C", bound=Content)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord's codes for: unknown message, request too large, missing permissions, too many edits, archived thread.
RETRY_WITHOUT_EXTRAS = (10008, 40005, 50013, 30046, 50083)


class Posted(Struct, frozen=True):
    """A message that has been sent, and the way back to it."""

    id: int
    target: Destination
    # Whether it is the interaction's first answer, or the message whose button was clicked.
    is_original: bool = False


def without_secrets(error: Exception) -> str:
    """Describe an error without its own text, since aiohttp's can hold the URL, and so the interaction's token."""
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

    async def send(self, message: Content, target: Destination, *, in_place: bool = False) -> Posted:
        """Send a message to an interaction or a channel. One that is refused is tried once more, plainly.

        With `in_place`, it replaces the message whose button was clicked, if the answer can still do that.
        """
        try:
            return await self._send(self._attachable(message, target), target, in_place)
        except discord.HTTPException as error:
            if error.code not in RETRY_WITHOUT_EXTRAS or not (_has_files(message) or in_place):
                raise
            plainer = replace(message, picture=message.picture if error.status == 403 else None)
            return await self._send(_without_files(plainer), target, in_place=False)

    async def post(self, message: Content, address: Address, token: Exchange | None) -> Posted:
        """Send what nobody has just asked for: as a follow-up if there is a token, or else in the channel."""
        if token:
            with suppress(*SEND_ERRORS):
                return await self.send(message, token)
        return await self.send(message, address)

    async def edit(self, posted: Posted, message: Content) -> bool:
        """Change a message, picture and buttons too. Returns whether it could be edited."""
        message = self._attachable(message, posted.target)
        # An edit cannot spill into a second message.
        content = markdown.split(await self._content(message, posted.target))[0]
        return await self._edit(posted, partial(self._edit_parts, content, message, posted.target))

    async def edit_words(self, posted: Posted, message: Content) -> None:
        """Change a message's text, and keep its picture and buttons."""

        async def parts() -> dict[str, Any]:
            return {"content": await self._content(message, posted.target)}

        await self._edit(posted, parts)

    async def delete(self, posted: Posted) -> None:
        """Delete an answer or a follow-up, if its token still can."""
        if isinstance(posted.target, Exchange) and posted.target.can_follow_up:
            interaction = posted.target.interaction
            delete = partial(interaction.followup.delete_message, posted.id)
            with suppress(*SEND_ERRORS):
                await (interaction.delete_original_response if posted.is_original else delete)()

    async def with_picture_drawn(self, message: C) -> C:
        if not message.picture:
            return message
        png = await self._pictures.draw(message.picture, None)
        return replace(message, picture=replace(message.picture, png=png) if png else None)

    def _channel(self, address: Address) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(address.channel, guild_id=address.guild)

    async def _edit(self, posted: Posted, parts: Callable[[], Awaitable[dict[str, Any]]]) -> bool:
        """Edit through a token while there is one, and otherwise through the channel."""
        target = posted.target
        if isinstance(target, Exchange) and target.can_follow_up:
            edit = partial(target.interaction.followup.edit_message, posted.id)
            with suppress(*SEND_ERRORS):
                await (target.interaction.edit_original_response if posted.is_original else edit)(**await parts())
                return True
        await self._pacer.wait()
        with suppress(*SEND_ERRORS):
            await self._channel(address_of(target)).get_partial_message(posted.id).edit(**await parts())
            return True
        return False

    def _attachable(self, message: Content, target: Destination) -> Content:
        is_refused = _has_files(message) and not permissions.can_attach(self._client, target)
        return _without_files(message) if is_refused else message

    async def _send(self, message: Content, target: Destination, in_place: bool) -> Posted:
        first, *rest = contents = markdown.split(await self._content(message, target))
        words_only = replace(_bare(message), rows=())
        if in_place and isinstance(target, Exchange) and (clicked := target.editable):
            await self._edits.make(target.interaction, clicked, partial(self._edit_parts, first, message, target))
            for more in rest:
                await self._send_new(more, words_only, target)
            return Posted(clicked, target, is_original=True)
        for earlier in contents[:-1]:
            await self._send_new(earlier, words_only, target)
        return await self._send_new(contents[-1], message, target)

    async def _send_new(self, content: str, message: Content, target: Destination) -> Posted:
        if isinstance(target, Address):
            await self._pacer.wait()
        parts: dict[str, Any] = {"view": self._components(message, target)} if message.rows else {}
        if message.pings:
            parts["allowed_mentions"] = discord.AllowedMentions(users=list(map(discord.Object, message.pings)))
        files = await self._files(message, target)
        if isinstance(target, Exchange) and target.has_placeholder:
            target.has_placeholder = False
            # A placeholder is private for good, so a public message must take its place.
            if message.private:
                edited = await target.interaction.edit_original_response(content=content, attachments=files, **parts)
                return Posted(edited.id, target, is_original=True)
            await target.interaction.delete_original_response()
        if files:
            parts["files"] = files
        if isinstance(target, Address):
            return Posted((await self._channel(target).send(content, **parts)).id, target)
        interaction = target.interaction
        if target.is_answered:
            sent = await interaction.followup.send(content, ephemeral=message.private, wait=True, **parts)
            return Posted(sent.id, target)
        answer = (await interaction.response.send_message(content, ephemeral=message.private, **parts)).message_id or 0
        self._skew.note_answer(interaction.id, answer)
        return Posted(answer, target, is_original=True)

    async def _content(self, message: Content, target: Destination) -> str:
        """Write the text. A mention that pings nobody can show as "unknown user", so others are written by name."""
        members = mentioned(message.lines).difference(message.pings)
        known = await self._casino.names(address_of(target).guild, members)
        if isinstance(target, Exchange):
            known = {**target.names, **known, target.member: target.interaction.user.display_name}
        return markdown.markdown(message.lines, {member: known.get(member) or "someone" for member in members})

    def _components(self, message: Content, target: Destination) -> discord.ui.View:
        member = target.member if isinstance(target, Exchange) else 0
        return components(message, Signer(self._key, address_of(target).channel, member))

    async def _edit_parts(self, content: str, message: Content, target: Destination) -> dict[str, Any]:
        """Give every part, since old buttons and an old picture must go even when there are no new ones."""
        files = await self._files(message, target)
        return {"content": content, "view": self._components(message, target), "attachments": files}

    async def _files(self, message: Content, target: Destination) -> list[discord.File]:
        if isinstance(message, Private) and message.file:
            return [discord.File(BytesIO(message.file[1]), message.file[0])]
        # Only a first answer has a deadline that is already running.
        asked_at = target.asked_at if isinstance(target, Exchange) and not target.is_answered else time.monotonic()
        if message.picture and (png := await self._pictures.draw(message.picture, asked_at)):
            return [discord.File(BytesIO(png), "table.png", description=message.picture.alt)]
        return []


def _has_files(message: Content) -> bool:
    return bool(message.picture or (isinstance(message, Private) and message.file))


def _bare(message: Content) -> Content:
    return replace(message, picture=None, file=None) if isinstance(message, Private) else replace(message, picture=None)


def _without_files(message: Content) -> Content:
    if not _has_files(message):
        return message
    return replace(_bare(message), text=[*message.text, permissions.NEEDS_ATTACH_FILES])
