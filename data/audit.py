"""Checking the books: every stored balance against the ledger, and every table against its bets."""

from collections import Counter

import aiosqlite
import msgspec

from data import formats
from data.records import HOUSE, MINT, TableKey, member_account, table_account

LEDGER_BALANCES = """
    SELECT guild, destination, sum(chips) FROM ledger GROUP BY 1, 2
    UNION ALL
    SELECT guild, source, -sum(chips) FROM ledger GROUP BY 1, 2
"""

Balances = Counter[tuple[int, str]]


async def faults(connection: aiosqlite.Connection) -> list[str]:
    """One line for each thing that does not add up. The connection must hold one snapshot throughout."""
    found = []
    stored, by_ledger, staked, on_tables = Balances(), Balances(), Balances(), Balances()
    for guild, account, chips in await connection.execute_fetchall(LEDGER_BALANCES):
        by_ledger[guild, account] += chips
    for guild, house, mint in await connection.execute_fetchall("SELECT id, house, mint FROM guilds"):
        stored[guild, HOUSE], stored[guild, MINT] = house, mint
    for guild, member, *chips in await connection.execute_fetchall("SELECT guild, id, balance, staked FROM members"):
        stored[guild, member_account(member)], staked[guild, member_account(member)] = chips

    async with connection.execute("SELECT guild, channel, kind, chips, state FROM tables") as tables:
        async for guild, channel, kind, chips, state in tables:
            account = table_account(channel, kind)
            stored[guild, account] = chips
            try:
                table = formats.load_table(TableKey(guild, channel, kind), state).table
            except msgspec.DecodeError as error:
                found.append(f"guild {guild}: {account} cannot be read: {error}")
                continue
            if table.chips != chips:
                found.append(f"guild {guild}: {account} holds {chips}, but its bets come to {table.chips}")
            for member, stake in table.stakes.items():
                on_tables[guild, member_account(member)] += stake

    found += _differences(stored, by_ledger, "holds {}, but the ledger says {}")
    return found + _differences(staked, on_tables, "is down for {} on the tables, but has {} there")


def _differences(claimed: Balances, actual: Balances, complaint: str) -> list[str]:
    return [
        f"guild {guild}: {account} {complaint.format(claimed[guild, account], actual[guild, account])}"
        for guild, account in sorted(claimed.keys() | actual.keys())
        if claimed[guild, account] != actual[guild, account]
    ]
