"""The seam: everything that the rest of Boxcars may ask of a game."""

from abc import ABCMeta, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar, Self

from msgspec import Struct, StructMeta
from msgspec.structs import replace

from games.core.bets import Bet
from games.core.errors import Illegal
from games.core.move import Actor, Conditions, Draw, Move, Pace, Working
from games.core.seats import MAX_SEATS, Seat, free_number
from games.core.spots import Spot
from games.wagers.names import Names, Target


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str
    summary: str
    # Set on rules that only a manager may open, and says why.
    warning: str = ""


class _AbstractStruct(StructMeta, ABCMeta):
    pass


class Table(Struct, metaclass=_AbstractStruct, frozen=True, kw_only=True):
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
    bets: tuple[Bet, ...] = ()
    # The latest outcomes, newest last.
    recent: tuple[int, ...] = ()
    # None while the table is closed.
    idle_since: float | None = None
    # When a throw that has been called for stops waiting.
    due: float | None = None

    # The layout

    @property
    @abstractmethod
    def spots(self) -> Mapping[str, Spot]: ...

    @property
    @abstractmethod
    def names(self) -> Names: ...

    @abstractmethod
    def common_bets(self) -> tuple[str, ...]:
        """The few bets worth a button now."""

    @abstractmethod
    def what_happens_next(self) -> str:
        """What wins and loses next, for a beginner."""

    @abstractmethod
    def house_rules(self) -> list[str]: ...

    def read(self, name: str) -> Target | None:
        """The bet with this signature. None if it is not this game's; refused if it is not on this layout."""
        return self.names.get(name)

    def other_readings(self, member: int, name: str, other: "Table") -> tuple[str, ...]:
        """Bets here that the member might mean by a name from the `other` table."""
        return ()

    def amount_may_be_a_number(self, target: Target, chips: int) -> Target | None:
        """The bet that is named if the unmarked amount after `target` is really part of its name."""
        return None

    # Betting

    def spot_for(self, member: int, name: str) -> Spot:
        return self.spots[name]

    def bet_on(self, member: int, spot: Spot) -> Bet | None:
        return next((bet for bet in self.bets if bet.member == member and bet.spot == spot.name), None)

    def new_bet(self, member: int, spot: Spot) -> Bet:
        return Bet(member, spot.name, 0)

    def check_bet(self, member: int, spot: Spot) -> None:
        """Refuse a bet that cannot be made or added to now."""

    def limits(self, actor: Actor, spot: Spot) -> tuple[int, int | None]:
        return actor.conditions.limits.least, actor.conditions.limits.most

    def flat_behind(self, member: int, spot: Spot) -> Bet | None:
        """For odds, the flat bet that they go behind."""
        return None

    def odds_open_to(self, member: int) -> list[Spot]:
        return []

    def is_working(self, bet: Bet) -> bool:
        return True

    def why_locked(self, bet: Bet) -> str | None:
        """Why the bet cannot be taken down, if it cannot."""
        return None

    def rides(self, bet: Bet) -> bool:
        """Whether the bet is played to a result when its owner leaves or the table closes."""
        return False

    def fade_odds(self, bet: Bet) -> Fraction | None:
        """What a fader puts up for each chip covered. None if the bet cannot be faded now."""
        return None

    def set_working(self, actor: Actor, working: Working, spots: tuple[Spot, ...]) -> Self:
        raise Illegal(f"Every bet works on every throw in {self.rules.name} rules.")

    # Playing

    @property
    @abstractmethod
    def outcomes(self) -> int:
        """How many equally likely results there are."""

    @abstractmethod
    def show(self, outcome: int) -> str: ...

    def number(self, outcome: int) -> str:
        """An outcome as it is listed among recent results."""
        return self.show(outcome)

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

    # Looking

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
    def stakes(self) -> Mapping[int, int]:
        """Each member's chips on the table: stakes and fades, not vig."""
        held: dict[int, int] = defaultdict(int)
        for bet in self.bets:
            held[bet.member] += bet.stake
            for fade in bet.fades:
                held[fade.member] += fade.stake
        return held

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

    def bets_of(self, member: int) -> list[Bet]:
        return [bet for bet in self.bets if bet.member == member]

    def emptied(self) -> Self:
        """The same rules with nothing on them, closed."""
        return type(self)(rules=self.rules)

    def with_bet(self, old: Bet | None, new: Bet | None) -> Self:
        """Add, change or drop one bet. A changed bet keeps its place."""
        added = (new,) if new else ()
        if old is None:
            return replace(self, bets=self.bets + added)
        at = self.bets.index(old)
        return replace(self, bets=self.bets[:at] + added + self.bets[at + 1 :])
