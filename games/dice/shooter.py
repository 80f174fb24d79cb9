"""What every dice table shares: the shooter, the point, and passing the dice."""

from abc import abstractmethod
from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.errors import Illegal
from games.core.events import Event, HandOver, NewShooter
from games.core.move import Actor, Conditions, Move, Pace
from games.core.seats import Control, Seat, leftwards
from games.core.table import Table
from games.core.wording import Mention, Timestamp
from games.dice.two_dice import Dice

DICE = "dice"


class DiceTable(Table, frozen=True, kw_only=True):
    kind: ClassVar[str] = DICE
    verb: ClassVar[str] = "roll"
    bet_means_ready: ClassVar[bool] = True

    shooter: int | None = None
    point: int | None = None
    # Throws since the dice came to this shooter.
    hand: int = 0
    # The idle shooter's clock. It differs from `idle_since` only after a restart.
    held_since: float = 0
    # Whether the shooter had to be rolled for, and has not rolled since.
    away: bool = False
    # In this hand.
    points_made: int = 0

    @property
    def thrower(self) -> int | None:
        return self.shooter

    @property
    def point_on(self) -> int | None:
        return self.point

    def controls(self) -> tuple[Control, ...]:
        if self.shooter is None:
            return ("join",)
        return ("pass dice",) if not self.point and len(self.seated) > 1 else ()

    def time_to_bet(self, pace: Pace) -> int:
        return pace.point if self.point else pace.come_out

    def restart_clocks(self, now: float) -> Self:
        return replace(self, idle_since=now, held_since=now)

    def resume(self, conditions: Conditions) -> Self:
        table = super().resume(conditions)
        return replace(table, held_since=conditions.now) if self.shooter_is_idle(conditions) else table

    def not_after(self, now: float, pace: Pace) -> Self:
        return replace(super().not_after(now, pace), held_since=min(self.held_since, now))

    def is_waited_for(self, seat: Seat) -> bool:
        return not seat.ready and not (self.away and seat.member == self.shooter)

    def keeps_seat(self, seat: Seat, conditions: Conditions) -> bool:
        return seat.member == self.shooter or super().keeps_seat(seat, conditions)

    def shooter_is_idle(self, conditions: Conditions) -> bool:
        return self.away or conditions.now >= self.held_since + conditions.pace.idle_shooter

    def request_throw(self, actor: Actor) -> Move[Self]:
        if self.shooter is not None and actor.member != self.shooter:
            if not self.is_seated(actor.member):
                raise Illegal(Mention(self.shooter), " has the dice. Bet or `/join` to take a turn.")
            if not self.shooter_is_idle(actor.conditions):
                until = Timestamp(self.held_since + actor.conditions.pace.idle_shooter)
                raise Illegal(Mention(self.shooter), " has the dice. If they stall, you can `/roll` ", until, ".")
            if not self.point:
                return self.replace_idle_shooter(actor)
        self.check_throw()
        return replace(self, away=self.shooter not in (None, actor.member)).count_down(actor)

    @abstractmethod
    def replace_idle_shooter(self, actor: Actor) -> Move[Self]:
        """Another member has rolled for an idle shooter, with no point on."""

    def give_up_dice(self, actor: Actor) -> Move[Self]:
        if self.shooter is None:
            raise Illegal("Nobody has the dice yet. Bet or `/join` to start.")
        if actor.member != self.shooter:
            raise Illegal(Mention(self.shooter), " has the dice, and only the shooter can pass them.")
        if self.point:
            raise Illegal(f"The point is {self.point}. Keep rolling until you make it or seven out.")
        if self.next_shooter(actor.conditions) == self.shooter:
            raise Illegal("Nobody else is playing, so the dice stay with you.")
        return self.sit(actor).table.pass_dice(actor.conditions)

    def next_shooter(self, conditions: Conditions) -> int | None:
        """The first member to the left who is still playing. Failing that, the same shooter."""
        if self.shooter is None:
            return None
        active = self.active_members(conditions)
        return next(
            (seat.member for seat in leftwards(self.seats, self.shooter) if seat.member in active), self.shooter
        )

    def pass_dice(self, conditions: Conditions) -> Move[Self]:
        return self.hand_dice_to(self.next_shooter(conditions), conditions)

    def after_throw(
        self, dice: Dice, point: int | None, events: tuple[Event, ...], conditions: Conditions
    ) -> Move[Self]:
        """Move the puck and count the throw. A seven-out passes the dice."""
        made = self.points_made + (dice.total == self.point)
        move = Move(replace(self, point=point, hand=self.hand + 1, points_made=made), events)
        return move.then(move.table.pass_dice(conditions)) if self.point and dice.total == 7 else move

    def hand_dice_to(self, member: int | None, conditions: Conditions) -> Move[Self]:
        # With a point on, the new shooter finishes the hand that is under way.
        table = replace(self, shooter=member, away=False, due=None)
        ended: tuple[Event, ...] = ()
        if self.hand and not self.point:
            table, ended = replace(table, hand=0, points_made=0), (HandOver(self.shooter, self.hand, self.points_made),)
        if member is None:
            return Move(table, ended)
        # Dice lying free restart no clock, or leaving and rejoining could hold up riding bets for ever.
        if self.shooter is None:
            return Move(replace(table, held_since=conditions.now), (*ended, NewShooter(member, passed=False)))
        return Move(table.restart_clocks(conditions.now), (*ended, NewShooter(member, passed=True)))

    def stand(self, member: int, conditions: Conditions) -> Move[Self]:
        move = Move(self)
        if member == self.shooter:
            heir = self.next_shooter(conditions)
            if heir == member:
                heir = next((seat.member for seat in leftwards(self.seats, member)), None)
            move = self.hand_dice_to(heir, conditions)
        return move.then(Table.stand(move.table, member, conditions))
