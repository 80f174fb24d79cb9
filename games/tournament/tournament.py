"""A tournament and its entrants."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.core.errors import Illegal

STARTING_CHIPS = 1000
MIN_ENTRANTS, MAX_ENTRANTS = 2, 50
# Late entry closes with this throw.
LAST_ENTRY_THROW = 3
SECONDS_TO_BET, SECONDS_FOR_THE_LAST_THROW = 30, 60


class Entrant(Struct, frozen=True):
    # Negative once they have deleted their data.
    member: int
    # In hand. These are tournament chips, which never reach a balance.
    chips: int = STARTING_CHIPS
    # In hand and on the table: at the start, and after each throw. None while they were not playing.
    stacks: tuple[int | None, ...] = (STARTING_CHIPS,)
    # The throw that took their last chip.
    broke_at: int = 0
    # 1 for the first to leave, and so on.
    left: int = 0

    @property
    def is_in(self) -> bool:
        return not (self.broke_at or self.left)

    @property
    def stack(self) -> int:
        return self.stacks[-1] or 0


class Tournament(Struct, frozen=True):
    rules: str
    starts_at: float
    throws: int
    entry: int
    # None once they have deleted their data.
    opener: int | None
    opened_by_manager: bool
    weekly: bool = False
    # For a weekly one: how many in a row before it were called off.
    times_called_off: int = 0
    # In the order that they joined.
    entrants: tuple[Entrant, ...] = ()
    started_at: float | None = None
    thrown: int = 0

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def is_secret(self) -> bool:
        """Whether the last throw is next."""
        return self.thrown == self.throws - 1

    @property
    def is_over(self) -> bool:
        return self.thrown == self.throws or (self.has_started and not any(each.is_in for each in self.entrants))

    @property
    def takes_entries(self) -> bool:
        return self.thrown < LAST_ENTRY_THROW and len(self.entrants) < MAX_ENTRANTS

    @property
    def seconds_to_bet(self) -> int:
        return SECONDS_FOR_THE_LAST_THROW if self.is_secret else SECONDS_TO_BET

    @property
    def pot(self) -> int:
        return self.entry * len(self.entrants)

    @property
    def members(self) -> list[int]:
        """The entrants who still have an account."""
        return [entrant.member for entrant in self.entrants if entrant.member > 0]

    def entrant(self, member: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.member == member), None)

    def number_of(self, member: int) -> int:
        """An entrant's number, from 1. It is their seat's, and so gives their chips their colour."""
        return 1 + [entrant.member for entrant in self.entrants].index(member)

    def with_entrant(self, changed: Entrant) -> Self:
        return replace(self, entrants=tuple(changed if e.member == changed.member else e for e in self.entrants))

    def enter(self, member: int, deleted_id: int) -> Self:
        """`deleted_id` is what they are entered as if they have joined before, and then deleted their data."""
        if entrant := self.entrant(member) or self.entrant(deleted_id):
            raise Illegal("You are in this tournament already." if entrant.is_in else "Nobody enters a second time.")
        if not self.takes_entries:
            full = len(self.entrants) >= MAX_ENTRANTS
            closed = f"Entry closed with throw {LAST_ENTRY_THROW}."
            raise Illegal(f"All {MAX_ENTRANTS} places are taken." if full else closed)
        return replace(self, entrants=(*self.entrants, Entrant(member, stacks=(*[None] * self.thrown, STARTING_CHIPS))))

    def withdraw(self, member: int) -> Self:
        """Before the start, it is as if they had never joined. After it, they keep a place at the bottom."""
        if not self.has_started:
            return replace(self, entrants=tuple(entrant for entrant in self.entrants if entrant.member != member))
        order = 1 + max(entrant.left for entrant in self.entrants)
        return replace(self, entrants=tuple(replace(e, left=order) if e.member == member else e for e in self.entrants))

    def after_throw(self, stakes: Mapping[int, int], thrown: int) -> Self:
        """Note each entrant's stack after that throw, and who has nothing left."""

        def counted(entrant: Entrant) -> Entrant:
            stack = entrant.chips + stakes.get(entrant.member, 0)
            if entrant.left or 0 < entrant.broke_at < thrown:
                return replace(entrant, stacks=(*entrant.stacks[:thrown], None))
            return replace(entrant, stacks=(*entrant.stacks[:thrown], stack), broke_at=0 if stack else thrown)

        return replace(self, thrown=thrown, entrants=tuple(map(counted, self.entrants)))

    def without(self, member: int, deleted_id: int) -> Self:
        """Forget who an entrant was. Their entry and their place stay."""
        entrants = (replace(e, member=deleted_id) if e.member == member else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants), opener=None if self.opener == member else self.opener)
