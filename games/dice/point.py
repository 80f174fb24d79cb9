"""What the two-dice games share: the point, and the shooter's hand."""

from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.errors import Illegal
from games.core.events import Event, HandOver
from games.core.move import Actor, Conditions, Move, Pace
from games.dice.shooter import ShooterTable
from games.dice.two_dice import Dice


class PointTable(ShooterTable, frozen=True, kw_only=True):
    what_can_be_faded: ClassVar[str] = "You can fade a `pass` or `dont pass` bet until the dice are thrown for it."

    point: int | None = None
    # Throws since the dice came to this shooter.
    hand: int = 0
    # In this hand.
    points_made: int = 0

    @property
    def point_on(self) -> int | None:
        return self.point

    def time_to_bet(self, pace: Pace) -> int:
        return pace.point if self.point else super().time_to_bet(pace)

    def is_rolled_for_when_idle(self) -> bool:
        return self.point is not None

    def give_up_dice(self, actor: Actor) -> Move[Self]:
        if self.point and actor.member == self.shooter:
            raise Illegal(f"The point is {self.point}. Keep rolling until you make it or seven out.")
        return super().give_up_dice(actor)

    def after_throw(
        self, dice: Dice, point: int | None, events: tuple[Event, ...], conditions: Conditions
    ) -> Move[Self]:
        """Move the puck and count the throw. A seven-out passes the dice."""
        made = self.points_made + (dice.total == self.point)
        move = Move(replace(self, point=point, hand=self.hand + 1, points_made=made), events)
        return move.then(move.table.pass_dice(conditions)) if self.point and dice.total == 7 else move

    def hand_dice_to(self, member: int | None, conditions: Conditions) -> Move[Self]:
        """End the hand, which is one shooter's throws. A point that is on stays for the next shooter."""
        if not self.hand:
            return super().hand_dice_to(member, conditions)
        ended = Move(replace(self, hand=0, points_made=0), (HandOver(self.shooter, self.hand, self.points_made),))
        return ended.then(ended.table.hand_dice_to(member, conditions))
