"""From an interaction to a command, and from its answer back to Discord."""

import asyncio
import logging
import time
from collections.abc import Mapping
from functools import partial
from typing import Any

import discord

from bot.casino.request import Request
from bot.casino.service import Casino
from bot.commands import dispatch
from bot.commands.registry import PRESSABLE, Command, Context, Host, Player, Suggest
from bot.discord_app.button_ids import Press, Signer
from bot.discord_app.clock_skew import made_at
from bot.discord_app.sender import Sender
from bot.discord_app.throttle import Throttle
from bot.replies.message import Message

log = logging.getLogger(__name__)

NOT_IN_A_SERVER = "Boxcars is played in a server's channels. Try it there."
TOO_FAST = "That is faster than anyone can play, so it was ignored. Wait a few seconds."
RESTARTING = "The casino is restarting, so that did not happen. Your chips are safe. Try again in a minute."
NOT_YOURS = "That button is not yours, or is not from this casino. `/table show` has fresh ones."
TYPED = Press("", [], None, on_table=False, on_private=False)


class InteractionHandler:
    def __init__(self, casino: Casino, sender: Sender, host: Host) -> None:
        self._host = host
        self._casino = casino
        self._sender = sender
        self._throttle = Throttle()
        self._serving: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def run(
        self, interaction: discord.Interaction, command: Command, arguments: Mapping[str, Any], press: Press = TYPED
    ) -> None:
        asked_at, task = time.monotonic(), asyncio.current_task()
        if interaction.guild_id is None or interaction.channel_id is None:
            return await self.refuse(interaction, NOT_IN_A_SERVER)
        if self._closing:
            return await self.refuse(interaction, RESTARTING)
        now = self._casino.clock()
        if not self._throttle.allows((interaction.guild_id, interaction.user.id), now):
            return await self.refuse(interaction, TOO_FAST)
        self._serving.add(task)
        self._sender.live.commands_under_way = len(self._serving)
        interaction.extras["received_at"] = now
        interaction.extras["names"] = {who.id: who.name for who in arguments.values() if isinstance(who, Player)}
        try:
            messages = await dispatch.answer(self._context(interaction, press), command, arguments)
            await self._sender.reply(interaction, messages, asked_at)
        finally:
            self._serving.discard(task)
            self._sender.live.commands_under_way = len(self._serving)

    async def press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        signer = Signer(self._sender.key, interaction.channel_id or 0, interaction.user.id)
        ids = data.get("values") or [data["custom_id"]]
        presses = [press for press in map(signer.read, ids) if press and press.command in PRESSABLE]
        if (
            len(presses) < len(ids)
            or len({(press.command, press.shown_throw, *press.args[:-1]) for press in presses}) > 1
        ):
            await self.refuse(interaction, NOT_YOURS)
        else:
            await self._run_presses(interaction, presses)

    async def _run_presses(self, interaction: discord.Interaction, presses: list[Press]) -> None:
        first = presses[0]
        command = PRESSABLE[first.command]
        args = [*first.args[:-1], "; ".join(press.args[-1] for press in presses)] if first.args else []
        arguments = {p.name: p.type(arg) for p, arg in zip(command.parameters, args, strict=False)}
        await self.run(interaction, command, arguments, first)

    async def suggest(self, interaction: discord.Interaction, suggest: Suggest, typed: str) -> dict[str, str]:
        if self._closing or interaction.guild_id is None:
            return {}
        return await dispatch.suggestions(self._context(interaction, TYPED), suggest, typed)

    async def refuse(self, interaction: discord.Interaction, reason: str) -> None:
        await self._sender.reply(interaction, [Message([reason], refused=True)], time.monotonic())

    async def apologise(self, interaction: discord.Interaction, error: BaseException) -> None:
        log.error("An interaction failed in guild %s", interaction.guild_id, exc_info=error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.refuse(interaction, dispatch.INTERNAL_ERROR)

    async def close(self) -> None:
        """Take no more commands, and give those under way as long as Discord would."""
        self._closing = True
        if tasks := [task for task in self._serving if task]:
            await asyncio.wait(tasks, timeout=3)
        await self._sender.live.stop()

    def _context(self, interaction: discord.Interaction, press: Press) -> Context:
        user, permissions = interaction.user, interaction.permissions
        request = Request(
            guild=interaction.guild_id or 0,
            channel=interaction.channel_id or 0,
            member=user.id,
            id=interaction.id,
            name=user.display_name,
            manager=permissions.manage_guild or permissions.administrator,
            account_made_at=made_at(user.id),
            parent=getattr(interaction.channel, "parent_id", None),
            shown_throw=press.shown_throw,
            expires_at=self._sender.skew.expires_at(interaction.id),
        )
        return Context(
            self._casino,
            request,
            press.on_table,
            press.on_private,
            partial(self._sender.defer, interaction),
            self._host,
        )
