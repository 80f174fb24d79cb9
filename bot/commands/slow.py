"""Answers that are quick in most guilds, and slow in a large one."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from bot.commands.registry import Context

T = TypeVar("T")

DEFER_AFTER = 0.5


async def deferring(ctx: Context, work: Awaitable[T]) -> T:
    """Await the work. If it is slow, tell the member first that an answer is coming."""
    task = asyncio.ensure_future(work)
    try:
        if not (await asyncio.wait([task], timeout=DEFER_AFTER))[0]:
            await ctx.defer()
        return await task
    finally:
        task.cancel()
