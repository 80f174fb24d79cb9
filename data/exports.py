"""A guild's or a member's data, ready for JSON. Ids are strings, because JavaScript cannot hold them as numbers."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from data import queries, reports
from data.connection import Reader
from data.damage import Damage
from data.duel_records import DuelRecord
from data.records import Title, member_account
from data.tournament_records import TournamentRecord
from games.core.table import Table
from games.duels.duel import DEALER

# The ledger has no index by member, which would slow every bet. So it is searched, this many rows to a query.
ROWS_TO_A_QUERY = 50_000


async def export_guild(reader: Reader, guild: int, damage: Damage) -> dict[str, Any]:
    stored = await queries.guilds(reader, [guild], damage)
    if stored and stored[0].pause == "erasing":
        return {
            "guild": str(guild),
            "house": 0,
            "members": [],
            "tables": [],
            "tournaments": [],
            "duels": [],
            "titles": [],
        }
    keys = [(guild, member) for member in await queries.member_ids(reader, guild)]
    members = await queries.members(reader, keys, damage)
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
            for record in await queries.open_tables(reader, [guild], damage)
        ],
        "tournaments": [_tournament(record, None) for record in await queries.tournaments(reader, [guild], damage)],
        "duels": list(map(_duel, await queries.open_duels(reader, [guild], damage))),
        "titles": list(map(_title, await reports.titles(reader, guild))),
    }


async def export_member(reader: Reader, guild: int, member: int, most: int) -> dict[str, Any] | None:
    """What is stored of one member, with the newest `most` lines of their history and of the ledger."""
    stored = (await queries.members(reader, [(guild, member)], Damage())).get((guild, member))
    if not stored:
        return None
    tables, tournaments = (
        await queries.open_tables(reader, [guild], Damage()),
        await queries.tournaments(reader, [guild], Damage()),
    )
    return {
        "guild": str(guild),
        "id": str(member),
        "balance": stored.balance,
        "on_table": stored.staked,
        "winnings": stored.winnings,
        "profile": asdict(stored.profile),
        "bets": [
            {"channel": str(record.key.channel), **bet}
            for record in tables
            for bet in _bets(record.table)
            if bet["member"] == str(member)
        ],
        "running_systems": [
            {"channel": str(record.key.channel), **asdict(seat.system)}
            for record in (*tables, *(each.table_record for each in tournaments if each.table_record))
            if (seat := record.table.seat_of(member)) and seat.system
        ],
        "tournaments": [_tournament(record, member) for record in tournaments if record.tournament.entrant(member)],
        "tournament_pings": [str(record.key.channel) for record in tournaments if member in record.tournament.to_ping],
        "duels": list(map(_duel, await queries.duels_of(reader, guild, member, most))),
        "history": [
            {**asdict(line), "what": str(line.what), "other": line.other and str(line.other)}
            for line in await reports.history(reader, guild, member, most)
        ],
        "titles": list(map(_title, await reports.titles(reader, guild, member=member))),
        "ledger": await _transfers(reader, guild, member, most),
    }


async def _transfers(reader: Reader, guild: int, member: int, most: int) -> list[dict[str, Any]]:
    """Read the member's latest transfers, newest first."""
    next_end = "SELECT id FROM ledger WHERE guild = ? AND id <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    sql = """SELECT at, source, destination, chips, reason FROM ledger
             WHERE guild = ? AND id <= ? AND id > ? AND ? IN (source, destination) ORDER BY id DESC LIMIT ?"""
    found: list[dict[str, Any]] = []
    start = 2**63 - 1
    while start and len(found) < most:
        end = next((row[0] for row in await reader.execute_fetchall(next_end, [guild, start, ROWS_TO_A_QUERY])), 0)
        rows = await reader.execute_fetchall(sql, [guild, start, end, member_account(member), most - len(found)])
        found += [dict(zip(("at", "from", "to", "chips", "reason"), row, strict=True)) for row in rows]
        start = end
    return found


def _tournament(record: TournamentRecord, member: int | None) -> dict[str, Any]:
    """Export a tournament, with one member's part in it or else everyone's."""
    tournament, bets = record.tournament, _bets(record.table_record.table) if record.table_record else []
    stored = to_builtins(tournament)
    return {
        "channel": str(record.key.channel),
        **{name: stored[name] for name in ("rules", "starts_at", "throws", "thrown", "entry", "weekly")},
        "entrants": [
            {**to_builtins(e), "member": str(e.member)} for e in tournament.entrants if member in (None, e.member)
        ],
        "bets": [bet for bet in bets if member is None or bet["member"] == str(member)],
    }


def _duel(record: DuelRecord) -> dict[str, Any]:
    """Describe a duel by its terms and its result, with none of its dice or seeds."""
    duel = record.duel
    ids = {player: str(player) for player in duel.members} | {DEALER: "dealer"}
    return {
        "channel": str(record.key.channel),
        "game": duel.game,
        "stake": duel.stake,
        "players": list(map(ids.get, duel.players)),
        "is_over": duel.is_over,
        "winner": ids.get(duel.winner or 0),
    }


def _title(title: Title) -> dict[str, Any]:
    member = title.member and str(title.member)
    return {"at": title.at, "event": title.event, "place": title.place, "member": member, "detail": title.detail}


def _bets(table: Table) -> list[dict[str, Any]]:
    bets = [{"member": str(bet.member), "bet": bet.spot, "stake": bet.stake} for bet in table.bets]
    fades = [
        {"member": str(fade.member), "bet": bet.spot, "stake": fade.stake, "fading": str(bet.member)}
        for bet in table.bets
        for fade in bet.fades
    ]
    return bets + fades
