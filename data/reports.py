"""Look-ups and exports. They only read, and never see a live seed."""

from typing import Any

import aiosqlite
import msgspec

from data import queries
from data.records import Entry, RevealedSeed, TableKey, member_account
from games.core.table import Table


async def leaders(reader: aiosqlite.Connection, guild: int, since: float | None) -> list[tuple[int, str, int]]:
    """Members with their names and net winnings, best first: this season, or from the hour that holds `since`."""
    if since is None:
        sql = """SELECT id, json_extract(profile, '$.name'), winnings FROM members
                 WHERE guild = ? AND (winnings OR json_extract(profile, '$.stats.wagered'))
                 ORDER BY winnings DESC, id"""
        rows = await reader.execute_fetchall(sql, [guild])
    else:
        sql = """SELECT member, json_extract(profile, '$.name'), net FROM (
                     SELECT guild, member, sum(winnings) AS net FROM hourly_winnings
                     WHERE guild = ? AND hour >= ? GROUP BY member
                 ) AS won CROSS JOIN members ON members.guild = won.guild AND id = member
                 ORDER BY net DESC, member"""
        rows = await reader.execute_fetchall(sql, [guild, since // 3600])
    return [(member, name or "", net) for member, name, net in rows]


async def history(reader: aiosqlite.Connection, guild: int, member: int, most: int = -1) -> list[Entry]:
    """Newest first."""
    sql = "SELECT at, what, change, worth, other FROM history WHERE guild = ? AND member = ? ORDER BY id DESC LIMIT ?"
    return [Entry(*row) for row in await reader.execute_fetchall(sql, [guild, member, most])]


async def revealed_seeds(reader: aiosqlite.Connection, key: TableKey, most: int, skip: int = 0) -> list[RevealedSeed]:
    """Newest first."""
    sql = """SELECT at, rules, seed, results FROM revealed_seeds
             WHERE guild = ? AND channel = ? AND kind = ? ORDER BY id DESC LIMIT ? OFFSET ?"""
    return [
        RevealedSeed(at, rules, seed, tuple(msgspec.json.decode(results)))
        for at, rules, seed, results in await reader.execute_fetchall(sql, [*key, most, skip])
    ]


async def names(reader: aiosqlite.Connection, guild: int) -> dict[int, str]:
    sql = "SELECT id, json_extract(profile, '$.name') FROM members WHERE guild = ? AND id > 0"
    return {member: name for member, name in await reader.execute_fetchall(sql, [guild]) if name}


async def export_guild(reader: aiosqlite.Connection, guild: int) -> dict[str, Any]:
    """Ids are strings, because JavaScript cannot hold them as numbers."""
    stored = await queries.guilds(reader, [guild])
    members = await queries.members(reader, [(guild, member) for member in await queries.member_ids(reader, guild)])
    return {
        "guild": str(guild),
        "house": stored[0].house if stored else 0,
        "members": [
            {
                "id": str(member.id),
                "name": member.profile.name,
                "balance": member.balance,
                "on_table": member.staked,
                "winnings": member.winnings,
            }
            for member in members.values()
        ],
        "tables": [
            {"channel": str(record.key.channel), "rules": record.table.rules.name, "bets": _bets(record.table)}
            for record in await queries.tables(reader, [guild])
            if record.table.is_open
        ],
    }


async def export_member(reader: aiosqlite.Connection, guild: int, member: int, most: int) -> dict[str, Any] | None:
    """What is stored of one member, with the newest `most` lines of their history and of the ledger."""
    stored = (await queries.members(reader, [(guild, member)])).get((guild, member))
    if not stored:
        return None
    sql = """SELECT at, source, destination, chips, reason FROM ledger
             WHERE guild = ? AND ? IN (source, destination) ORDER BY id DESC LIMIT ?"""
    transfers = await reader.execute_fetchall(sql, [guild, member_account(member), most])
    return {
        "guild": str(guild),
        "id": str(member),
        "balance": stored.balance,
        "on_table": stored.staked,
        "winnings": stored.winnings,
        "profile": msgspec.structs.asdict(stored.profile),
        "bets": [
            {"channel": str(record.key.channel), **bet}
            for record in await queries.tables(reader, [guild])
            for bet in _bets(record.table)
            if bet["member"] == str(member)
        ],
        "history": [
            {**msgspec.structs.asdict(entry), "other": entry.other and str(entry.other)}
            for entry in await history(reader, guild, member, most)
        ],
        "ledger": [dict(zip(("at", "from", "to", "chips", "reason"), row, strict=True)) for row in transfers],
    }


def _bets(table: Table) -> list[dict[str, Any]]:
    bets = [{"member": str(bet.member), "bet": bet.spot, "stake": bet.stake} for bet in table.bets]
    fades = [
        {"member": str(fade.member), "bet": bet.spot, "stake": fade.stake, "fading": str(bet.member)}
        for bet in table.bets
        for fade in bet.fades
    ]
    return bets + fades
