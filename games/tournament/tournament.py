"""A tournament and its entrants."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from games.core.errors import Illegal

STARTING_CHIPS = 1000
MIN_ENTRANTS, MAX_ENTRANTS = 2, 50
# Late entry closes with this throw.
LAST_ENTRY_THROW = 3
SECONDS_TO_BET, SECONDS_FOR_THE_LAST_THROW = 30, 60


class CallOff(StrEnum):
    """Why a tournament ends unplayed. The values are stored."""

    CANCELLED = "cancelled"
    NEW_SEASON = "new_season"
    TOO_FEW = "too_few"
    OUTSIDER_BET = "outsider_bet"
    MISSED = "missed"

    @property
    def words(self) -> str:
        return {
            CallOff.CANCELLED: "it was cancelled",
            CallOff.NEW_SEASON: "a new season has begun",
            CallOff.TOO_FEW: "fewer than two have joined",
            CallOff.OUTSIDER_BET: "someone who has not joined has a bet on the table",
            CallOff.MISSED: "the casino was shut at its start",
        }[self]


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
    leaving_order: int = field(default=0, name="left")

    @property
    def is_in(self) -> bool:
        return not (self.broke_at or self.leaving_order)

    @property
    def stack(self) -> int:
        return self.stacks[-1] or 0


class Tournament(Struct, frozen=True):
    rules: str
    starts_at: float
    # In throws.
    length: int = field(name="throws")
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
    # Made so far.
    throws: int = field(default=0, name="thrown")

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def is_secret(self) -> bool:
        """Whether the last throw is next."""
        return self.throws == self.length - 1

    @property
    def is_over(self) -> bool:
        return self.throws == self.length or (self.has_started and not any(each.is_in for each in self.entrants))

    @property
    def takes_entries(self) -> bool:
        return self.throws < LAST_ENTRY_THROW and len(self.entrants) < MAX_ENTRANTS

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

    @property
    def chips_in_hand(self) -> dict[int, int]:
        """By member, for those who are still in."""
        return {entrant.member: entrant.chips for entrant in self.entrants if entrant.is_in}

    def paid(self, chips: Mapping[int, int]) -> Self:
        """Add to the entrants' chips in hand, by member."""
        entrants = (replace(e, chips=e.chips + chips[e.member]) if e.member in chips else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def entrant(self, member: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.member == member), None)

    def number_of(self, member: int) -> int:
        """An entrant's number, from 1. It is their seat's, and so gives their chips their colour."""
        return 1 + [entrant.member for entrant in self.entrants].index(member)

    def with_entrant(self, changed: Entrant) -> Self:
        return replace(self, entrants=tuple(changed if e.member == changed.member else e for e in self.entrants))

    def enter(self, member: int, deleted_id: int) -> Self:
        """Add an entrant. `deleted_id` is what they are entered as if they joined before, and deleted their data."""
        if entrant := self.entrant(member) or self.entrant(deleted_id):
            raise Illegal("You are in this tournament already." if entrant.is_in else "Nobody enters a second time.")
        if not self.takes_entries:
            full = len(self.entrants) >= MAX_ENTRANTS
            closed = f"Entry closed with throw {LAST_ENTRY_THROW}."
            raise Illegal(f"All {MAX_ENTRANTS} places are taken." if full else closed)
        return replace(self, entrants=(*self.entrants, Entrant(member, stacks=(*[None] * self.throws, STARTING_CHIPS))))

    def withdraw(self, member: int) -> Self:
        """Take an entrant out. Once it has started, they keep a place at the bottom."""
        if not self.has_started:
            return replace(self, entrants=tuple(entrant for entrant in self.entrants if entrant.member != member))
        order = 1 + max(entrant.leaving_order for entrant in self.entrants)
        return replace(
            self, entrants=tuple(replace(e, leaving_order=order) if e.member == member else e for e in self.entrants)
        )

    def after_throw(self, stakes: Mapping[int, int], throws: int) -> Self:
        """Note each entrant's stack after that throw, and who has nothing left."""

        def counted(entrant: Entrant) -> Entrant:
            stack = entrant.chips + stakes.get(entrant.member, 0)
            if entrant.leaving_order or 0 < entrant.broke_at < throws:
                return replace(entrant, stacks=(*entrant.stacks[:throws], None))
            return replace(entrant, stacks=(*entrant.stacks[:throws], stack), broke_at=0 if stack else throws)

        return replace(self, throws=throws, entrants=tuple(map(counted, self.entrants)))

    def without(self, member: int, deleted_id: int) -> Self:
        """Forget who an entrant was. Their entry and their place stay."""
        entrants = (replace(e, member=deleted_id) if e.member == member else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants), opener=None if self.opener == member else self.opener)
