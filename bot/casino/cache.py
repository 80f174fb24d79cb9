"""Each guild's records, in memory for the writer, up to a bound."""

from collections import OrderedDict
from collections.abc import Collection, Iterable

import aiosqlite

from data import queries
from data.records import Guild, Member, TableKey, TableRecord, deleted_member_id

# Counted in members, seats and bets, which take about half a kilobyte each.
MAX_CACHED = 60_000
_OVERHEAD = 4


class GuildState:
    """One guild: all of its tables, everyone seated at them, and the other members seen lately."""

    def __init__(self, guild: Guild) -> None:
        self.guild = guild
        self.tables: dict[TableKey, TableRecord] = {}
        # None for a member who is known to have no account.
        self.members: dict[int, Member | None] = {}
        self.size = 0

    def measure(self) -> int:
        tables = (_OVERHEAD + len(record.table.bets) + len(record.table.seats) for record in self.tables.values())
        return _OVERHEAD + len(self.members) + sum(tables)


class GuildCache:
    """The guilds that were used most recently. Only the writer changes them."""

    def __init__(self, reader: aiosqlite.Connection) -> None:
        self._reader = reader
        self._guilds: OrderedDict[int, GuildState] = OrderedDict()
        self._size = 0

    def __getitem__(self, guild: int) -> GuildState:
        return self._guilds[guild]

    def has(self, guild: int, members: Iterable[int]) -> bool:
        state = self._guilds.get(guild)
        return state is not None and all(map(state.members.__contains__, members))

    def names(self, guild: int, members: Iterable[int]) -> dict[int, str]:
        """The names of those members who are cached. One with no account has an empty name."""
        cached = state.members if (state := self._guilds.get(guild)) else {}
        return {m: found.profile.name if (found := cached[m]) else "" for m in members if m in cached}

    async def load(self, wanted: Collection[tuple[int, Collection[int]]]) -> None:
        """Fetch whatever is missing of these guilds and members. If any of it fails, none is kept."""
        fetched = {guild: GuildState(Guild(guild)) for guild, _ in wanted if guild not in self._guilds}
        keys = {(guild, member) for guild, members in wanted for member in members if not self.has(guild, [member])}
        if fetched:
            for stored in await queries.guilds(self._reader, list(fetched)):
                fetched[stored.id].guild = stored
            for record in await queries.tables(self._reader, list(fetched)):
                fetched[record.key.guild].tables[record.key] = record
                keys.update((record.key.guild, seat.member) for seat in record.table.seats)
        keys |= {(guild, deleted_member_id(guild, member)) for guild, member in keys}
        members = await queries.members(self._reader, keys) if keys else {}
        self._guilds.update(fetched)
        for guild, member in keys:
            self._guilds[guild].members.setdefault(member, members.get((guild, member)))

    def drop(self, guilds: Iterable[int]) -> None:
        for guild in guilds:
            if state := self._guilds.pop(guild, None):
                self._size -= state.size

    def evict(self, used: Iterable[int]) -> None:
        """Between batches: note what was used, and shed the least recent down to the bound."""
        for guild in used:
            if state := self._guilds.get(guild):
                self._guilds.move_to_end(guild)
                size = state.measure()
                self._size += size - state.size
                state.size = size
        while self._size > MAX_CACHED:
            self.drop([next(iter(self._guilds))])
