"""A casino craps table."""

from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.bets import Bet
from games.core.chips import EVEN_MONEY
from games.core.errors import Illegal
from games.core.events import Result
from games.core.move import Actor, Conditions, Draw, Move, Working
from games.core.spots import Spot
from games.craps import names, restrictions, stick
from games.craps.felt import Felt, WorkingChoice
from games.craps.rules import CAN_BE_OFF, FLATS, ODDS, RUNS, Family
from games.craps.settlement import settle
from games.dice.two_dice import THROWS
from games.wagers.names import Names, Target


class CrapsTable(Felt, frozen=True, kw_only=True):
    game: ClassVar[str] = "craps"

    @property
    def names(self) -> Names:
        return names.names(self.rules)

    def read(self, name: str) -> Target | None:
        return names.read(self.rules, name)

    def amount_may_be_a_number(self, target: Target, chips: int) -> Target | None:
        return names.amount_may_be_a_number(self.rules, target, chips)

    def common_bets(self) -> tuple[str, ...]:
        common = ("come", "place 6", "place 8", "field") if self.point else ("pass", "dont pass", "field")
        return tuple(name for name in common if name in self.spots)

    def what_happens_next(self) -> str:
        return stick.what_happens_next(self.rules, self.point)

    def house_rules(self) -> list[str]:
        return stick.house_rules(self.rules)

    def spot_for(self, member: int, name: str) -> Spot:
        return self.spots.get(name) or restrictions.line_odds(self, member, name)

    def new_bet(self, member: int, spot: Spot) -> Bet:
        return Bet(member, spot.name, 0, number=self.spots[spot.name].number)

    def check_bet(self, member: int, spot: Spot) -> None:
        restrictions.check_bet(self, member, self.spots[spot.name])

    def limits(self, actor: Actor, spot: Spot) -> tuple[int, int | None]:
        if self.spots[spot.name].family in ODDS:
            return 1, restrictions.most_odds(self, actor.member, self.spots[spot.name])
        return super().limits(actor, spot)

    def odds_open_to(self, member: int) -> list[Spot]:
        return list(restrictions.odds_open_to(self, member))

    def why_locked(self, bet: Bet) -> str | None:
        return restrictions.why_locked(self, bet)

    def rides(self, bet: Bet) -> bool:
        family = self.spots[bet.spot].family
        return bet.thrown if family in RUNS else family in FLATS + ODDS and bet.number is not None

    def fade_odds(self, bet: Bet) -> Fraction | None:
        return EVEN_MONEY if bet.spot in (Family.PASS, Family.DONT_PASS) and not bet.number else None

    def set_working(self, actor: Actor, working: Working, spots: tuple[Spot, ...]) -> Self:
        for spot in spots:
            if self.spots[spot.name].family not in CAN_BE_OFF:
                raise Illegal(
                    f"`{spot.name}` always works. You can call place, buy, lay and hardway bets, and come odds."
                )
        named: list[str | None] = [spot.name for spot in spots]
        kept = (call for call in self.calls if call.member != actor.member or (named and call.spot not in named))
        made = (WorkingChoice(actor.member, name, working) for name in named or [None])
        return replace(self, calls=(*kept, *made))

    def forget(self, member: int) -> Self:
        return replace(self, calls=tuple(call for call in self.calls if call.member != member))

    def sit(self, actor: Actor, *, ready: bool = False) -> Move[Self]:
        move = super().sit(actor, ready=ready)
        return move.table.hand_dice_to(actor.member, actor.conditions) if self.shooter is None else move

    def replace_idle_shooter(self, actor: Actor) -> Move[Self]:
        self.check_throw()
        # The table has had its time to bet, so the throw is due by the old clock.
        called = self.count_down(actor).table
        move = called.hand_dice_to(actor.member, actor.conditions)
        return Move(replace(move.table, due=called.due), move.events)

    def check_throw(self) -> None:
        if not self.bets:
            first = f"{self.common_bets()[0]} 10"
            raise Illegal(f"There are no bets to roll for. Try `/bet {first}`.", instead=[first])

    def throw(self, conditions: Conditions, draw: Draw) -> Move[Self]:
        outcome = draw()
        dice = THROWS[outcome]
        bets, events = settle(self, dice, conditions)
        if self.point:
            point = None if dice.total in (self.point, 7) else self.point
        else:
            point = dice.total if dice.total in self.rules.points else None
        result = Result(outcome, stick.stick_call(self.rules, self.point, dice), self.shooter, self.hand + 1)
        move = Move(replace(self, bets=bets, point=point, hand=self.hand + 1), (result, *events))
        return self.seven_out(move, conditions) if self.point and dice.total == 7 else move
