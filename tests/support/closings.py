"""Many tables that close at once, in the real process."""

from games.core.seated_table import RESUME_SPREAD
from tests.support.room import Room

# Every deadline of a table that was stored then has passed.
LONG_AGO = 1_600_000_000


def channels_that_close_together(guild, count):
    """A restart spreads the closings by channel id. These are its worst case: it delays none of them."""
    return [(guild // RESUME_SPREAD + n) * RESUME_SPREAD for n in range(1, count + 1)]


async def leave_tables_open(path, guild, channels, idle_table, lines=("alice: /bet field 1",), now=LONG_AGO):
    async with Room.opened(path, now) as room:
        for channel in channels:
            await room.play(*lines, guild=guild, channel=channel)
    # The command allows no less than 30 seconds.
    room.tamper("UPDATE guilds SET settings = json_set(settings, '$.pace.idle_table', ?)", idle_table)


async def closings(discord, channels, seconds):
    """Wait until every channel has been told, and return when each was, in order."""

    def told():
        return [sent for sent in discord.sent if sent.path.startswith("/channels/") and "close" in sent.text.lower()]

    await discord.until(lambda: len(told()) >= len(channels), seconds)
    assert sorted(sent.path for sent in told()) == sorted(f"/channels/{channel}/messages" for channel in channels)
    return [sent.at for sent in told()]


def shard_settings(shard, shards):
    return {"BOXCARS_DB": f"{shard}.db", "BOXCARS_SHARD_COUNT": str(shards), "BOXCARS_SHARD_IDS": str(shard)}
