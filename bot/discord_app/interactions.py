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
from bot.commands.registry import PRESSABLE, Command, Context, Host, Suggest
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
_MANAGES = discord.Permissions(manage_guild=True, administrator=True).value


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
        asked_at, now, task = time.monotonic(), self._casino.clock(), asyncio.current_task()
        ctx = self._context(interaction, press, now)
        request = ctx.request
        if not (request.guild and request.channel):
            return await self.refuse(interaction, NOT_IN_A_SERVER)
        if self._closing:
            return await self.refuse(interaction, RESTARTING)
        if not self._throttle.allows((request.guild, request.member), now):
            return await self.refuse(interaction, TOO_FAST)
        interaction.extras["received_at"] = now
        self._serving.add(task)
        try:
            await self._sender.reply(interaction, await dispatch.answer(ctx, command, arguments), asked_at)
        finally:
            self._serving.discard(task)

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
        return await dispatch.suggestions(self._context(interaction, TYPED, self._casino.clock()), suggest, typed)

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

    def _context(self, interaction: discord.Interaction, press: Press, now: float) -> Context:
        user = interaction.user
        member = user.id
        request = Request(
            guild=interaction.guild_id or 0,
            channel=interaction.channel_id or 0,
            member=member,
            id=interaction.id,
            name=user.display_name,
            manager=bool(interaction.permissions.value & _MANAGES),
            account_made_at=made_at(member),
            parent=getattr(interaction.channel, "parent_id", None),
            shown_throw=press.shown_throw,
            expires_at=self._sender.skew.expires_at(interaction.id, now),
        )
        return Context(
            self._casino,
            request,
            press.on_table,
            press.on_private,
            partial(self._sender.defer, interaction),
            self._host,
        )
