"""The writes that make up one transaction."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain

from data import formats
from data.records import DELETED, Entry, Guild, Member, RevealedSeed, TableKey, TableRecord, member_account

Row = tuple[object, ...]
Statement = tuple[str, Row]

# {} stands for the rows' values. One statement takes many rows, because sqlite3 gives up the GIL at every
# statement and must then wait to get it back from the event loop.
GUILD = "INSERT OR REPLACE INTO guilds VALUES {}"
MEMBER = "INSERT OR REPLACE INTO members VALUES {}"
TABLE = """INSERT INTO tables VALUES {} ON CONFLICT (guild, channel, kind)
           DO UPDATE SET chips = excluded.chips, is_open = excluded.is_open, state = excluded.state"""
TRANSFER = "INSERT INTO ledger (guild, at, source, destination, chips, reason, actor) VALUES {}"
ENTRY = "INSERT INTO history (guild, member, at, what, change, worth, other) VALUES {}"
WINNINGS = """INSERT INTO hourly_winnings VALUES {} ON CONFLICT (guild, hour, member)
              DO UPDATE SET winnings = winnings + excluded.winnings"""
SEED = "INSERT INTO revealed_seeds (guild, channel, kind, at, rules, seed, results) VALUES {}"
INTERACTION = "INSERT INTO interactions VALUES {}"
ROWS_TO_A_STATEMENT = 128


class Changes:
    def __init__(self) -> None:
        # Of several writes to one record, only the last is made.
        self._latest: dict[str, dict[Hashable, Row]] = defaultdict(dict)
        self._tables: dict[TableKey, TableRecord] = {}
        self._appended: dict[str, list[Row]] = defaultdict(list)
        # These run last, so nothing may be added to a transaction after them.
        self.erasures: list[Statement] = []

    def __bool__(self) -> bool:
        return bool(self._latest or self._tables or self._appended or self.erasures)

    def __iter__(self) -> Iterator[Statement]:
        inserts: dict[str, list[Row]] = {sql: list(rows.values()) for sql, rows in self._latest.items()}
        inserts[TABLE] = [
            (*key, record.table.chips, record.table.is_open, formats.dump_table(record))
            for key, record in self._tables.items()
        ]
        for sql, rows in (inserts | self._appended).items():
            for at in range(0, len(rows), ROWS_TO_A_STATEMENT):
                some = rows[at : at + ROWS_TO_A_STATEMENT]
                marks = f"({','.join('?' * len(some[0]))})"
                yield sql.format(",".join([marks] * len(some))), tuple(chain.from_iterable(some))
        yield from self.erasures

    def extend(self, later: "Changes") -> None:
        for sql, latest in later._latest.items():
            self._latest[sql].update(latest)
        for sql, rows in later._appended.items():
            self._appended[sql] += rows
        self._tables.update(later._tables)
        self.erasures += later.erasures

    def put_guild(self, guild: Guild) -> None:
        row = (guild.id, guild.house, guild.mint, guild.season, guild.removed_at, formats.dump(guild.settings))
        self._latest[GUILD][guild.id] = (*row, formats.dump(guild.records))

    def put_member(self, guild: int, member: Member) -> None:
        row = (guild, member.id, member.balance, member.staked, member.winnings, formats.dump(member.profile))
        self._latest[MEMBER][guild, member.id] = row

    def put_table(self, record: TableRecord) -> None:
        self._tables[record.key] = record

    def add_transfer(
        self, guild: int, at: float, source: str, destination: str, chips: int, reason: str, actor: int | None
    ) -> None:
        self._appended[TRANSFER].append((guild, at, source, destination, chips, reason, actor))

    def add_entry(self, guild: int, member: int, entry: Entry) -> None:
        self._appended[ENTRY].append((guild, member, entry.at, entry.what, entry.change, entry.worth, entry.other))

    def add_winnings(self, guild: int, at: float, member: int, winnings: int) -> None:
        self._appended[WINNINGS].append((guild, int(at // 3600), member, winnings))

    def add_seed(self, key: TableKey, seed: RevealedSeed) -> None:
        self._appended[SEED].append((*key, seed.at, seed.rules, seed.seed, formats.dump(seed.results)))

    def add_interaction(self, interaction: int, at: float) -> None:
        self._appended[INTERACTION].append((interaction, at))

    def erase_member(self, guild: int, member: int) -> None:
        """The ledger keeps its rows, so that the books still balance, but not whose they were."""
        account = member_account(member)
        self.erasures += [
            ("DELETE FROM members WHERE guild = ? AND id = ?", (guild, member)),
            ("DELETE FROM history WHERE guild = ? AND member = ?", (guild, member)),
            ("DELETE FROM hourly_winnings WHERE guild = ? AND member = ?", (guild, member)),
            ("UPDATE history SET other = NULL WHERE guild = ? AND other = ?", (guild, member)),
            ("UPDATE ledger SET actor = NULL WHERE guild = ? AND actor = ?", (guild, member)),
            ("UPDATE ledger SET source = ? WHERE guild = ? AND source = ?", (DELETED, guild, account)),
            ("UPDATE ledger SET destination = ? WHERE guild = ? AND destination = ?", (DELETED, guild, account)),
        ]

    def erase_winnings(self, guild: int) -> None:
        self.erasures.append(("DELETE FROM hourly_winnings WHERE guild = ?", (guild,)))

    def erase_guild(self, guild: int) -> None:
        for table in ("members", "tables", "ledger", "history", "hourly_winnings", "revealed_seeds"):
            self.erasures.append((f"DELETE FROM {table} WHERE guild = ?", (guild,)))
        self.erasures.append(("DELETE FROM guilds WHERE id = ?", (guild,)))

    def erase_old(self, *, interactions: float, winnings: float, seeds: float) -> None:
        """Each argument is the time before which such rows go."""
        self.erasures += [
            ("DELETE FROM interactions WHERE at < ?", (interactions,)),
            ("DELETE FROM hourly_winnings WHERE hour < ?", (winnings // 3600,)),
            ("DELETE FROM revealed_seeds WHERE at < ?", (seeds,)),
        ]
