"""The writes that make up one transaction."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from data import formats
from data.records import DELETED, Entry, Guild, Member, RevealedSeed, TableKey, TableRecord, member_account

Row = tuple[object, ...]

GUILD = "INSERT OR REPLACE INTO guilds VALUES (?, ?, ?, ?, ?, ?)"
MEMBER = "INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?)"
TABLE = """INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (guild, channel, kind)
           DO UPDATE SET chips = excluded.chips, is_open = excluded.is_open, state = excluded.state"""
TRANSFER = "INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
ENTRY = "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
WINNINGS = """INSERT INTO hourly_winnings VALUES (?, ?, ?, ?) ON CONFLICT (guild, hour, member)
              DO UPDATE SET winnings = winnings + excluded.winnings"""
SEED = "INSERT INTO revealed_seeds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
INTERACTION = "INSERT INTO interactions VALUES (?, ?)"


class Changes:
    def __init__(self) -> None:
        # Of several writes to one record, only the last is made.
        self._latest: dict[str, dict[Hashable, Row]] = defaultdict(dict)
        self._appended: dict[str, list[Row]] = defaultdict(list)
        # These run last, so nothing may be added to a transaction after them.
        self.erasures: list[tuple[str, Row]] = []

    def __bool__(self) -> bool:
        return bool(self._latest or self._appended or self.erasures)

    def __iter__(self) -> Iterator[tuple[str, list[Row]]]:
        yield from ((sql, list(rows.values())) for sql, rows in self._latest.items())
        yield from self._appended.items()
        yield from ((sql, [row]) for sql, row in self.erasures)

    def extend(self, later: "Changes") -> None:
        for sql, latest in later._latest.items():
            self._latest[sql].update(latest)
        for sql, rows in later._appended.items():
            self._appended[sql] += rows
        self.erasures += later.erasures

    def put_guild(self, guild: Guild) -> None:
        row = (guild.id, guild.house, guild.mint, guild.season, guild.removed_at, formats.dump(guild.settings))
        self._latest[GUILD][guild.id] = row

    def put_member(self, guild: int, member: Member) -> None:
        row = (guild, member.id, member.balance, member.staked, member.winnings, formats.dump(member.profile))
        self._latest[MEMBER][guild, member.id] = row

    def put_table(self, record: TableRecord) -> None:
        row = (*record.key, record.table.chips, record.table.is_open, formats.dump_table(record))
        self._latest[TABLE][record.key] = row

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
