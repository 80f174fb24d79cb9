"""Records as JSON. No class name is stored, and a change to what is stored needs a migration."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from data.records import Recap, Seed, TableKey, TableRecord
from data.tournament_records import TournamentRecord
from games.catalogue import GAMES, TABLES
from games.core.bets import Bet, PastBet
from games.core.events import SystemEnded
from games.core.rules import Rules
from games.core.seats import RunningSystem, Seat
from games.core.table import Table
from games.systems.memory import Memory
from games.tournament.play import PublicState
from games.tournament.tournament import CallOff, Tournament

TABLE_FORMAT = 2

# Name, line, memory.
_System = tuple[str, str, Memory]
# Member, number, acted at, ready, left, bets last decided (spot, stake, net), decided at, last stake,
# last wager (spot, chips).
_Seat = tuple[
    int,
    int,
    float,
    bool,
    bool,
    list[tuple[str, int, int]],
    float,
    int,
    tuple[tuple[str, int], ...],
]


# Every bet stores its whole table, so rows are made without a Python call for each.
_dump_seat: Callable[[Seat], Any] = attrgetter(
    "member", "number", "acted_at", "ready", "left", "decided", "decided_at", "last_stake", "last_wager"
)


class _StoredTable(msgspec.Struct):
    format: int
    game: str
    # The game's own fields by name, its rules among them.
    state: dict[str, Any]
    seats: list[_Seat]
    bets: tuple[Bet, ...]
    seed: Seed
    version: int = msgspec.field(name="throw")
    rules_chosen: bool
    recap: Recap | None
    nets: dict[int, int]
    hand_nets: dict[int, int]
    # By member.
    systems: dict[int, _System] = {}
    parent: int | None = None


class _StoredTournament(msgspec.Struct):
    tournament: Tournament
    # Each table is stored as any other is.
    play: msgspec.Raw
    public_table: msgspec.Raw
    public_tournament: Tournament | None
    post: int | None
    call_off: CallOff | None
    secret_endings: tuple[SystemEnded, ...] = ()
    needs_reminder: bool = False


_NULL = b"null"
_decode_tournament = msgspec.json.Decoder(_StoredTournament).decode
_decode_table = msgspec.json.Decoder(_StoredTable).decode


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def dump_table(record: TableRecord) -> str:
    table = record.table
    state = asdict(table)
    del state["seats"], state["bets"]
    state["rules"] = _dump_rules(table.rules)
    systems = {}
    for seat in table.seats:
        if seat.system:
            systems[seat.member] = (seat.system.name, seat.system.line, seat.system.memory)
    return dump(
        _StoredTable(
            TABLE_FORMAT,
            table.game,
            state,
            list(map(_dump_seat, table.seats)),
            table.bets,
            record.seed,
            record.version,
            record.rules_chosen,
            record.recap,
            record.nets,
            record.hand_nets,
            systems,
            record.parent,
        )
    )


@lru_cache(maxsize=64)
def _dump_rules(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(rules))


def load_table(key: TableKey, text: str) -> TableRecord:
    stored = _decode_table(text)
    if stored.format != TABLE_FORMAT or stored.game not in GAMES:
        raise msgspec.DecodeError(f"unknown table: {stored.game} in format {stored.format}")
    table = msgspec.convert(stored.state, GAMES[stored.game])
    seats = tuple(_load_seat(row, stored.systems.get(row[0])) for row in stored.seats)
    table = replace(table, rules=_shared(table.rules), seats=seats, bets=stored.bets)
    return TableRecord(
        key,
        table,
        stored.seed,
        stored.version,
        stored.rules_chosen,
        stored.recap,
        stored.nets,
        stored.hand_nets,
        stored.parent,
    )


def dump_tournament(record: TournamentRecord) -> str:
    def raw(table: Table | None) -> msgspec.Raw:
        return msgspec.Raw(
            dump_table(replace(record.table_record, table=table)).encode() if record.table_record and table else _NULL
        )

    play, public = record.table_record, record.public
    tables = raw(play.table if play else None), raw(public.table if public else None)
    shown = public.tournament if public else None
    return dump(
        _StoredTournament(
            record.tournament,
            *tables,
            shown,
            record.post_id,
            record.call_off_reason,
            record.secret_endings,
            record.needs_reminder,
        )
    )


def load_tournament(key: TableKey, text: str) -> TournamentRecord:
    stored = _decode_tournament(text)
    if stored.tournament.rules not in TABLES:
        raise msgspec.DecodeError("unknown rules")
    table_key = key._replace(kind=TABLES[stored.tournament.rules].kind)
    play, shown = (
        None if bytes(raw) == _NULL else load_table(table_key, bytes(raw).decode())
        for raw in (stored.play, stored.public_table)
    )
    public = PublicState(shown.table, stored.public_tournament) if shown and stored.public_tournament else None
    return TournamentRecord(
        key, stored.tournament, play, public, stored.post, stored.call_off, stored.secret_endings, stored.needs_reminder
    )


def _load_seat(row: _Seat, system: _System | None) -> Seat:
    return Seat(
        *row[:5], tuple(PastBet(*past) for past in row[5]), *row[6:], RunningSystem(*system) if system else None
    )


@lru_cache(maxsize=64)
def _shared(rules: Rules) -> Rules:
    """One copy of equal rules, however many tables stored them. The catalogue's is the one that caches know."""
    return next((table.rules for table in TABLES.values() if table.rules == rules), rules)
