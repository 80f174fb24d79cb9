"""A roulette table."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.chips import pay
from games.core.errors import Illegal
from games.core.events import Decided, Result
from games.core.move import Actor, Conditions, Draw, Move, Pace
from games.core.table import Table
from games.roulette.bets import WheelSpot, wheel_spots
from games.roulette.layout import WHEEL, RouletteLayout, roulette_layout
from games.roulette.wheels import Wheel


class RouletteTable(Table, frozen=True, kw_only=True):
    game: ClassVar[str] = "roulette"
    kind: ClassVar[str] = WHEEL
    verb: ClassVar[str] = "spin"
    # People spread many chips over one spin, so only they can say when they have finished.
    bet_means_ready: ClassVar[bool] = False
    results_to_a_seed: ClassVar[int | None] = 10

    rules: Wheel

    @property
    def layout(self) -> RouletteLayout:
        return roulette_layout(self.rules)

    @property
    def spots(self) -> Mapping[str, WheelSpot]:
        return wheel_spots(self.rules)

    def common_bets(self) -> tuple[str, ...]:
        return (*self.rules.colours, "odd", "even")

    def what_happens_next(self) -> str:
        number = self.spots["straight 1"].pays
        return f"Place your bets. A colour pays 1:1 and one number pays {number}."

    def time_to_bet(self, pace: Pace) -> int:
        return pace.spin

    def request_throw(self, actor: Actor) -> Move[Self]:
        seat = self.seat_of(actor.member)
        if actor.member not in self.stakes and not (seat and seat.system):
            example = f"{self.rules.colours[0]} 10"
            raise Illegal(f"You need a bet on the wheel to spin it. Try `/bet {example}`.", instead=[example])
        return self.count_down(actor)

    def check_throw(self) -> None:
        if not self.bets and not self.has_systems:
            raise Illegal("There are no bets to spin for.")

    def throw(self, conditions: Conditions, draw: Draw) -> Move[Self]:
        outcome = draw()
        pocket, spots = self.layout.format_outcome(outcome), self.spots
        nets = {name: spots[name].decide(pocket) for name in {bet.spot for bet in self.bets}}
        decided = (Decided(bet.member, bet.spot, bet.stake, pay(bet.stake, nets[bet.spot])) for bet in self.bets)
        return Move(replace(self, bets=()), (Result(outcome, self._call(pocket), self._headline(pocket)), *decided))

    def _headline(self, pocket: str) -> str:
        return f"{pocket} {self.rules.colour(pocket) or ''}".strip().upper()

    def _call(self, pocket: str) -> str:
        if pocket in self.rules.zeros:
            half = " Even-money bets get half back." if self.rules.half_back else ""
            return f"{'Zero' if pocket == '0' else 'Double zero'}.{half}"
        evens = (*self.rules.colours, "odd", "even", "low", "high")
        winners = [self.spots[name].label for name in evens if pocket in self.spots[name].chips[0]]
        return ", ".join(winners).capitalize() + "."
