"""Reading the records that commands are decided on. Each query serves a whole batch."""

from collections.abc import Collection

import aiosqlite
from msgspec.json import Decoder

from data import formats
from data.files import scalar
from data.records import Guild, GuildSettings, Member, Profile, Records, TableKey, TableRecord

IN_LIST = "IN (SELECT value FROM json_each(?))"

_settings, _profile = Decoder(GuildSettings).decode, Decoder(Profile).decode
_records = Decoder(Records).decode


async def guilds(reader: aiosqlite.Connection, ids: Collection[int]) -> list[Guild]:
    rows = await reader.execute_fetchall(f"SELECT * FROM guilds WHERE id {IN_LIST}", [formats.dump(ids)])
    return [
        Guild(guild, house, mint, season, removed_at, _settings(settings), _records(records))
        for guild, house, mint, season, removed_at, settings, records in rows
    ]


async def tables(reader: aiosqlite.Connection, ids: Collection[int]) -> list[TableRecord]:
    sql = f"SELECT guild, channel, kind, state FROM tables WHERE guild {IN_LIST}"
    rows = await reader.execute_fetchall(sql, [formats.dump(ids)])
    return [formats.load_table(TableKey(guild, channel, kind), state) for guild, channel, kind, state in rows]


async def members(reader: aiosqlite.Connection, keys: Collection[tuple[int, int]]) -> dict[tuple[int, int], Member]:
    """Those of the (guild, member) pairs that are stored."""
    sql = """SELECT members.* FROM json_each(?) AS wanted CROSS JOIN members
             ON guild = json_extract(wanted.value, '$[0]') AND members.id = json_extract(wanted.value, '$[1]')"""
    return {
        (guild, member): Member(member, balance, staked, winnings, _profile(profile))
        for guild, member, balance, staked, winnings, profile in await reader.execute_fetchall(
            sql, [formats.dump(keys)]
        )
    }


async def member_ids(reader: aiosqlite.Connection, guild: int) -> list[int]:
    rows = await reader.execute_fetchall("SELECT id FROM members WHERE guild = ? AND id > 0", [guild])
    return [member for (member,) in rows]


async def applied(reader: aiosqlite.Connection, interactions: Collection[int]) -> set[int]:
    sql = f"SELECT id FROM interactions WHERE id {IN_LIST}"
    return {found for (found,) in await reader.execute_fetchall(sql, [formats.dump(interactions)])}


async def newest_interaction(reader: aiosqlite.Connection) -> int:
    return await scalar(reader, "SELECT max(id) FROM interactions")


async def guilds_with_open_tables(reader: aiosqlite.Connection) -> list[int]:
    return [guild for (guild,) in await reader.execute_fetchall("SELECT DISTINCT guild FROM tables WHERE is_open")]


async def tables_with_chips(reader: aiosqlite.Connection) -> list[TableKey]:
    sql = "SELECT guild, channel, kind FROM tables WHERE is_open AND chips"
    return [TableKey(*row) for row in await reader.execute_fetchall(sql)]


async def removal_times(reader: aiosqlite.Connection) -> dict[int, float | None]:
    """Every guild, with when the bot was removed from it."""
    return {row[0]: row[1] for row in await reader.execute_fetchall("SELECT id, removed_at FROM guilds")}


async def button_key(reader: aiosqlite.Connection) -> bytes:
    [(key,)] = await reader.execute_fetchall("SELECT key FROM button_key")
    return bytes(key)
