"""Opening an account for a member who has only looked at their chips."""

from contextlib import suppress

from bot.casino.request import Request
from bot.commands.registry import Context
from games.core.errors import Refusal


async def open_account(ctx: Context) -> None:
    """Call this before telling a member what they have, so that it stays true if the starting chips are changed."""
    request = ctx.request
    if not await ctx.casino.read(Request(request.guild), lambda draft: draft.account(request.member), request.member):
        with suppress(Refusal):
            await ctx.casino.write(Request(request.guild, 0, request.member, name=request.name), lambda draft: draft.me)
