"""300 tables close, against Discord's limit of 50 requests a second."""

import time
from bisect import bisect_left
from contextlib import AsyncExitStack

from tests.benchmarks.measuring import Figure
from tests.support.closings import channels_that_close_together, closings, leave_tables_open, shard_settings
from tests.support.loopback import GLOBAL_LIMIT, FakeDiscord, snowflake
from tests.support.process import running

TABLES = 300
# Long enough for every table to have been told of the restart.
IDLE_TABLE = 30


async def close_all(folder, channels_by_guild, **stored):
    """With a process for each guild. Returns when each channel was told, and how many requests got a 429."""
    folder.mkdir()
    for shard, (guild, channels) in enumerate(channels_by_guild.items()):
        await leave_tables_open(folder / f"{shard}.db", guild, channels, IDLE_TABLE, **stored)
    async with FakeDiscord(list(channels_by_guild)) as discord, AsyncExitStack() as processes:
        for shard in range(shards := len(channels_by_guild)):
            await processes.enter_async_context(running(discord, folder, shard=shard, **shard_settings(shard, shards)))
        everywhere = [channel for channels in channels_by_guild.values() for channel in channels]
        return await closings(discord, everywhere, 180), discord.limited


def busiest_second(times):
    return max(bisect_left(times, at + 1) - n for n, at in enumerate(times))


async def many_tables(folder):
    figures = []
    for shards, by in ((1, "one process"), (2, "two processes")):
        guilds = [snowflake(10**6 * shard, shard) for shard in range(shards)]
        channels = {guild: channels_that_close_together(guild, TABLES // shards) for guild in guilds}
        told, limited = await close_all(folder / by, channels)
        detail = f"The busiest second had {busiest_second(told)}, against a limit of {GLOBAL_LIMIT}"
        figures.append(Figure(f"Seconds to tell {TABLES} closing tables, by {by}", told[-1] - told[0], detail, most=15))
        figures.append(Figure(f"Answers of 429 to {by}", limited, f"For {TABLES} restarts and closings", most=0))

    channels = {snowflake(0): [snowflake(n) for n in range(1, TABLES + 1)]}
    told, limited = await close_all(folder / "outage", channels, now=time.time() - 600)
    detail = f"{TABLES} tables closed over {told[-1] - told[0]:.0f} s"
    figures.append(Figure("Most closings in a second after ten minutes down", busiest_second(told), detail, most=20))
    return [*figures, Figure("Answers of 429 after ten minutes down", limited, detail, most=0)]
