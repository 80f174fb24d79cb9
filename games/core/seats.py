"""Who sits where, and the clocks that they play to. "To the left" is the next seat, wrapping round."""

from abc import ABCMeta, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from msgspec import Struct, StructMeta
from msgspec.structs import replace

from games.core.bets import PastBet
from games.core.errors import Illegal
from games.core.move import Actor, Conditions, Draw, Move, Pace
from games.core.rules import Rules

MAX_SEATS = 50

Control = Literal["join", "pass dice", "odds"]


class Seat(Struct, frozen=True):
    member: int
    # Printed on the member's chips. It does not change when others leave.
    number: int
    acted_at: float
    ready: bool = False
    # A member who leaves keeps their chips' number while their bets ride.
    left: bool = False
    decided: tuple[PastBet, ...] = ()
    decided_at: float = 0


def leftwards(seats: tuple[Seat, ...], member: int) -> list[Seat]:
    """Everyone else who is seated, starting on the member's left."""
    at = next(index for index, seat in enumerate(seats) if seat.member == member)
    return [seat for seat in seats[at + 1 :] + seats[:at] if not seat.left]


def free_number(seats: tuple[Seat, ...]) -> int:
    return min(set(range(1, len(seats) + 2)) - {seat.number for seat in seats})


class _AbstractStruct(StructMeta, ABCMeta):
    pass


class SeatedTable(Struct, metaclass=_AbstractStruct, frozen=True, kw_only=True):
    """The half of a table that knows nothing of bets: its seats, its clocks and its throws."""

    game: ClassVar[str]
    # A channel holds one table of each kind.
    kind: ClassVar[str]
    # The command that gets a result.
    verb: ClassVar[str]
    # Whether betting tells the table that the member is ready.
    bet_means_ready: ClassVar[bool]
    # Whether every result ends a game, as a spin does. A dice game lasts until the dice pass.
    reveals_seed_every_result: ClassVar[bool] = False
    # Whether the house takes whatever no member fades.
    banked: ClassVar[bool] = True

    rules: Rules
    seats: tuple[Seat, ...] = ()
    # The latest outcomes, newest last.
    recent: tuple[int, ...] = ()
    # None while the table is closed.
    idle_since: float | None = None
    # When a throw that has been called for stops waiting.
    due: float | None = None

    @property
    @abstractmethod
    def stakes(self) -> Mapping[int, int]:
        """Each member's chips on the table: stakes and fades, not vig."""

    @property
    def title(self) -> str:
        return f"{self.rules.name.capitalize()} {self.game}"

    @property
    def thrower(self) -> int | None:
        """The member whose turn it is, in a game with turns."""
        return None

    @property
    def is_open(self) -> bool:
        return self.idle_since is not None

    @property
    def chips(self) -> int:
        return sum(self.stakes.values())

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.left]

    @property
    def seat_numbers(self) -> dict[int, int]:
        """By member."""
        return {seat.member: seat.number for seat in self.seats}

    def seat_of(self, member: int) -> Seat | None:
        for seat in self.seats:
            if seat.member == member:
                return seat
        return None

    def is_seated(self, member: int) -> bool:
        seat = self.seat_of(member)
        return seat is not None and not seat.left

    def emptied(self) -> Self:
        """The same rules with nothing on them, closed."""
        return type(self)(rules=self.rules)

    # Seats and clocks

    def sit(self, actor: Actor, *, ready: bool = False) -> Move[Self]:
        """Seat the member, or note that they have acted. The first to sit opens the table."""
        now, seats = actor.conditions.now, self.seats
        seat = self.seat_of(actor.member)
        if seat and not seat.left:
            acted = replace(seat, acted_at=now, ready=ready or seat.ready)
            return Move(replace(self, seats=tuple([acted if other is seat else other for other in seats])))
        seats = tuple(other for other in seats if other is not seat)
        if len(seats) >= MAX_SEATS:
            seats = tuple(other for other in seats if self.keeps_seat(other, actor.conditions))
        if len(seats) >= MAX_SEATS:
            raise Illegal(f"All {MAX_SEATS} seats are taken. Another channel or thread has its own table.")
        seat = Seat(actor.member, seat.number if seat else free_number(seats), now, ready)
        table = self if self.is_open else self.restart_clocks(now)
        return Move(replace(table, seats=(*seats, seat)))

    def stand(self, member: int, conditions: Conditions) -> Move[Self]:
        """Give up a seat. Its number is kept while the member has chips here."""
        riding = member in self.stakes
        seats = tuple(
            replace(seat, left=True) if seat.member == member else seat
            for seat in self.seats
            if riding or seat.member != member
        )
        return Move(replace(self, seats=seats))

    def forget(self, member: int) -> Self:
        """Drop whatever the table remembers of a member who has no seat or chips here."""
        return self

    def keeps_seat(self, seat: Seat, conditions: Conditions) -> bool:
        return seat.member in self.stakes or conditions.now - seat.acted_at < conditions.pace.active

    def restart_clocks(self, now: float) -> Self:
        return replace(self, idle_since=now)

    def resume(self, conditions: Conditions) -> Self:
        """After a restart: deadlines that passed while the bot was down start afresh."""
        table = self
        if self.idle_since is not None and self.idle_since + conditions.pace.idle_table <= conditions.now:
            table = table.restart_clocks(conditions.now)
        if self.due is not None and self.due <= conditions.now:
            table = replace(table, due=conditions.now + self.time_to_bet(conditions.pace))
        return table

    @abstractmethod
    def time_to_bet(self, pace: Pace) -> int: ...

    def count_down(self, actor: Actor) -> Move[Self]:
        """The member is ready, and the throw is due when the time to bet is up."""
        move = self.sit(actor, ready=True)
        table = move.table
        if table.due is None and table.idle_since is not None:
            # A clock that has been set back must not lengthen the wait.
            since = min(table.idle_since, actor.conditions.now)
            table = replace(table, due=since + self.time_to_bet(actor.conditions.pace))
        return Move(table, move.events)

    # Throws

    @abstractmethod
    def what_happens_next(self) -> str:
        """What wins and loses next, for a beginner."""

    @abstractmethod
    def request_throw(self, actor: Actor) -> Move[Self]:
        """A member's /roll or /spin: sets `due`, or refuses."""

    @abstractmethod
    def check_throw(self) -> None:
        """Refuse if there is nothing to throw for."""

    @abstractmethod
    def throw(self, conditions: Conditions, draw: Draw) -> Move[Self]: ...

    def give_up_dice(self, actor: Actor) -> Move[Self]:
        raise Illegal("There are no dice at this table.")

    def controls(self) -> tuple[Control, ...]:
        """What this game offers now, besides betting and throwing. Each gets a button."""
        return ()
