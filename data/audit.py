"""Checking the books: every stored balance against the ledger, and every table against its bets."""

from collections import Counter
from pathlib import Path

import aiosqlite

from data import files, queries
from data.damage import Damage
from data.records import DELETED, HOUSE, MINT, REPAIRED, house_reason, member_account, table_account
from data.tournament_records import TOURNAMENT, tournament_accounts
from games.catalogue import TABLES

# A guild is gone from the moment that its erasure starts, though its rows take longer.
KEPT = "NOT IN erased_guilds"
LEDGER_BALANCES = f"""
    SELECT guild, destination, sum(chips) FROM ledger NOT INDEXED WHERE guild {KEPT} GROUP BY 1, 2
    UNION ALL
    SELECT guild, source, -sum(chips) FROM ledger NOT INDEXED WHERE guild {KEPT} GROUP BY 1, 2
"""
# Rows that still bear the id of a member who has been deleted.
STILL_TO_RENAME = f"""
    SELECT guild, member, sum(chips * ((destination = 'member:' || member) - (source = 'member:' || member)))
    FROM deletions JOIN ledger USING (guild) WHERE id > done_to AND id <= last_transfer AND guild {KEPT} GROUP BY 1, 2
"""

TOURNAMENT_TRANSFERS = f"""
    SELECT DISTINCT guild, source, destination FROM ledger NOT INDEXED
    WHERE (source LIKE '{TOURNAMENT}:%' OR destination LIKE '{TOURNAMENT}:%') AND guild {KEPT}
"""
# Before format 3, the house's transfers did not name their rules.
HOUSE_TRANSFERS = f"""
    SELECT DISTINCT guild, iif(source = '{HOUSE}', destination, source), reason FROM ledger NOT INDEXED
    WHERE '{HOUSE}' IN (source, destination) AND id > (SELECT last_id FROM unlabelled_transfers) AND guild {KEPT}
"""

Balances = Counter[tuple[int, str]]


async def check(path: Path) -> tuple[list[str], Damage]:
    """Audit a file of any format. Returns what does not add up, and the rows that cannot be read."""
    damage = Damage()
    async with files.snapshot(path) as connection:
        await files.check_pages(connection, path)
        return await _imbalances(connection, damage), damage


async def faults(connection: aiosqlite.Connection) -> list[str]:
    """Describe each thing that is wrong, in a line. The connection must hold one snapshot throughout."""
    damage = Damage()
    return await _imbalances(connection, damage) + damage.lines()


async def _imbalances(connection: aiosqlite.Connection, damage: Damage) -> list[str]:
    found = []
    stored, staked, on_tables = Balances(), Balances(), Balances()
    for row in await connection.execute_fetchall(f"SELECT {queries.GUILD_COLUMNS} FROM guilds WHERE id {KEPT}"):
        guild = queries.read_guild(row, damage)
        stored[guild.id, HOUSE], stored[guild.id, MINT] = guild.house, guild.mint

    async with connection.execute(f"SELECT {queries.MEMBER_COLUMNS} FROM members WHERE guild {KEPT}") as rows:
        async for row in rows:
            member = queries.read_member(row, damage)
            key = row[0], member_account(member.id)
            stored[key], staked[key] = member.balance, member.staked

    async with connection.execute(f"SELECT {queries.TABLE_COLUMNS} FROM tables WHERE guild {KEPT}") as rows:
        async for row in rows:
            guild_id, channel, kind, chips, _ = row
            account = table_account(channel, kind)
            stored[guild_id, account] = chips
            if record := queries.read_table(row, damage):
                if (bets := record.table.chips) != chips:
                    found.append(f"guild {guild_id}: {account} holds {chips}, but its bets come to {bets}")
                for bettor, stake in record.table.stakes.items():
                    on_tables[guild_id, member_account(bettor)] += stake

    await _add_duels(connection, damage, stored, on_tables)
    running = await _add_tournaments(connection, damage, stored, on_tables)
    found += await _tournament_leaks(connection) + await _house_out_of_place(connection)

    on_tables.update(_on_damaged_tables(staked - on_tables, damage))
    found += _differences(stored, await _by_ledger(connection, running), "holds {}, but the ledger says {}")
    return found + _differences(staked, on_tables, "is down for {} on the tables, but has {} there")


async def _tournament_leaks(connection: aiosqlite.Connection) -> list[str]:
    """Find transfers between a tournament's own chips and any other account, or another tournament's."""
    return [
        f"guild {guild}: tournament chips left their tournament, from {source} to {destination}"
        for guild, source, destination in await connection.execute_fetchall(TOURNAMENT_TRANSFERS)
        if _tournament_of(source) != _tournament_of(destination)
    ]


def _tournament_of(account: str) -> tuple[str, str] | None:
    """Return the channel and starting time of the tournament whose own chips are in this account, if any."""
    match account.split(":"):
        case [owner, channel, started_at, _] if owner == TOURNAMENT:
            return channel, started_at
    return None


async def _house_out_of_place(connection: aiosqlite.Connection) -> list[str]:
    """Find where the house won or lost chips, other than at a table whose rules have a house."""
    banked = {(table.kind, house_reason(rules)) for rules, table in TABLES.items() if table.banked}
    found = []
    for guild, account, reason in await connection.execute_fetchall(HOUSE_TRANSFERS):
        match account.split(":"):
            case ["table", _, kind] if (kind, reason) in banked or reason == REPAIRED:
                continue
        found.append(f"guild {guild}: the house's account moved at {account}, which had no house ({reason})")
    return found


async def _add_duels(connection: aiosqlite.Connection, damage: Damage, stored: Balances, on_tables: Balances) -> None:
    """Count the stakes of each duel that has not ended. Any other's account must be empty."""
    sql = f"SELECT {queries.TABLE_COLUMNS} FROM duels WHERE ended_at IS NULL AND guild {KEPT}"
    for row in await connection.execute_fetchall(sql):
        guild, channel, kind, chips, _ = row
        stored[guild, table_account(channel, kind)] = chips
        if record := queries.read_duel(row, damage):
            on_tables.update({(guild, member_account(member)): stake for member, stake in record.stakes.items()})


async def _add_tournaments(
    connection: aiosqlite.Connection, damage: Damage, stored: Balances, on_tables: Balances
) -> tuple[str, ...]:
    """Count each tournament's entries, and its own chips. Returns how the running ones' accounts begin."""
    running = []
    for row in await connection.execute_fetchall(
        f"SELECT {queries.TOURNAMENT_COLUMNS} FROM tournaments WHERE guild {KEPT}"
    ):
        guild, channel, chips, _ = row
        stored[guild, table_account(channel, TOURNAMENT)] = chips
        if record := queries.read_tournament(row, damage):
            tournament, accounts = record.tournament, tournament_accounts(channel, record.tournament)
            on_tables.update({(guild, member_account(member)): tournament.entry for member in tournament.members})
            if record.table_record:
                held = {accounts.stack(entrant.member): entrant.chips for entrant in tournament.entrants}
                held[accounts.table] = record.table_record.table.chips
                held[accounts.bank] = -sum(held.values())
                stored.update({(guild, account): chips for account, chips in held.items()})
                running.append(accounts.prefix)
    return tuple(running)


async def _by_ledger(connection: aiosqlite.Connection, running: tuple[str, ...]) -> Balances:
    """Add up each account from the ledger. A tournament's own chips are counted only while it runs."""
    balances = Balances()
    for guild, account, chips in await connection.execute_fetchall(LEDGER_BALANCES):
        if not account.startswith(f"{TOURNAMENT}:") or account.startswith(running):
            balances[guild, account] += chips
    for guild, member, chips in await connection.execute_fetchall(STILL_TO_RENAME):
        balances[guild, member_account(member)] -= chips
        balances[guild, DELETED] += chips
    return balances


def _on_damaged_tables(missing: Balances, damage: Damage) -> Balances:
    """Return the missing stakes of each guild whose damaged tables hold exactly that many chips."""
    unexplained = Counter[int]()
    for (guild, _), chips in missing.items():
        unexplained[guild] += chips
    for key, chips in damage.tables.items():
        unexplained[key.guild] -= chips
    return Balances({key: chips for key, chips in missing.items() if not unexplained[key[0]]})


def _differences(claimed: Balances, actual: Balances, complaint: str) -> list[str]:
    return [
        f"guild {guild}: {account} {complaint.format(claimed[guild, account], actual[guild, account])}"
        for guild, account in sorted(claimed.keys() | actual.keys())
        if claimed[guild, account] != actual[guild, account]
    ]
