"""Each guild's records, in memory for the writer, up to a bound."""

from collections import OrderedDict
from collections.abc import Collection, Iterable

import aiosqlite

from data import loading
from data.records import Guild, Member, TableKey, TableRecord, alias

# Counted in members, seats and bets, which take about half a kilobyte each.
MOST_CACHED = 60_000
_OVERHEAD = 4


class Books:
    """One guild: all of its tables, everyone seated at them, and the other members seen lately."""

    def __init__(self, guild: Guild) -> None:
        self.guild = guild
        self.tables: dict[TableKey, TableRecord] = {}
        # None for a member who is known to have no account.
        self.members: dict[int, Member | None] = {}
        self.weight = 0

    def weigh(self) -> int:
        tables = (_OVERHEAD + len(record.table.bets) + len(record.table.seats) for record in self.tables.values())
        return _OVERHEAD + len(self.members) + sum(tables)


class Shelf:
    """The books that were used most recently. Only the writer touches them."""

    def __init__(self, reader: aiosqlite.Connection) -> None:
        self._reader = reader
        self._books: OrderedDict[int, Books] = OrderedDict()
        self._weight = 0

    def __getitem__(self, guild: int) -> Books:
        return self._books[guild]

    def has(self, guild: int, members: Iterable[int]) -> bool:
        books = self._books.get(guild)
        return books is not None and all(map(books.members.__contains__, members))

    async def load(self, wanted: Collection[tuple[int, Collection[int]]]) -> None:
        """Fetch whatever is missing of these guilds and members. If any of it fails, none is kept."""
        fetched = {guild: Books(Guild(guild)) for guild, _ in wanted if guild not in self._books}
        keys = {(guild, member) for guild, members in wanted for member in members if not self.has(guild, [member])}
        if fetched:
            for stored in await loading.guilds(self._reader, list(fetched)):
                fetched[stored.id].guild = stored
            for record in await loading.tables(self._reader, list(fetched)):
                fetched[record.key.guild].tables[record.key] = record
                keys.update((record.key.guild, seat.member) for seat in record.table.seats)
        keys |= {(guild, alias(guild, member)) for guild, member in keys}
        members = await loading.members(self._reader, keys) if keys else {}
        self._books.update(fetched)
        for guild, member in keys:
            self._books[guild].members.setdefault(member, members.get((guild, member)))

    def drop(self, guilds: Iterable[int]) -> None:
        for guild in guilds:
            if books := self._books.pop(guild, None):
                self._weight -= books.weight

    def tidy(self, used: Iterable[int]) -> None:
        """Between batches: note what was used, and shed the least recent down to the bound."""
        for guild in used:
            if books := self._books.get(guild):
                self._books.move_to_end(guild)
                weight = books.weigh()
                self._weight += weight - books.weight
                books.weight = weight
        while self._weight > MOST_CACHED:
            self.drop([next(iter(self._books))])
