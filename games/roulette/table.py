"""A roulette table."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.chips import pay
from games.core.errors import Illegal
from games.core.events import Decided, Result
from games.core.move import Actor, Conditions, Draw, Move, Pace
from games.core.table import Table
from games.core.wording import either
from games.roulette import names
from games.roulette.bets import WheelSpot, layout
from games.roulette.wheels import Wheel
from games.wagers.names import Names, Target

WHEEL = "wheel"


class RouletteTable(Table, frozen=True, kw_only=True):
    game: ClassVar[str] = "roulette"
    kind: ClassVar[str] = WHEEL
    verb: ClassVar[str] = "spin"
    # People spread many chips over one spin, so only they can say when they have finished.
    bet_means_ready: ClassVar[bool] = False
    reveals_seed_every_result: ClassVar[bool] = True

    rules: Wheel

    @property
    def spots(self) -> Mapping[str, WheelSpot]:
        return layout(self.rules)

    @property
    def names(self) -> Names:
        return names.names(self.rules)

    @property
    def outcomes(self) -> int:
        return len(self.rules.pockets)

    def show(self, outcome: int) -> str:
        return self.rules.pockets[outcome]

    def read(self, name: str) -> Target | None:
        return names.read(self.rules, name)

    def common_bets(self) -> tuple[str, ...]:
        return (*self.rules.colours, "odd", "even")

    def what_happens_next(self) -> str:
        number = self.spots["straight 1"].pays
        return f"Place your bets. A colour pays 1:1 and one number pays {number}."

    def house_rules(self) -> list[str]:
        wheel = self.rules
        zero = "returns half of each even-money bet and loses other" if wheel.half_back else "loses all"
        lines = [
            f"Pockets: {', '.join(wheel.zeros)} and 1-{wheel.numbers[-1]}, in {wheel.rows} rows of {wheel.columns}.",
            f"{either(wheel.zeros)} {zero} outside bets.",
            "Type inside bets as their numbers: `17 5`, `split 1-2 5`.",
            "All bets come down after a spin.",
        ]
        return [*lines, "`passe` is 1-20 and `marque` is 21-40."] if wheel.is_forty else lines

    def time_to_bet(self, pace: Pace) -> int:
        return pace.spin

    def request_throw(self, actor: Actor) -> Move[Self]:
        if actor.member not in self.stakes:
            example = f"{self.rules.colours[0]} 10"
            raise Illegal(f"You need a bet on the wheel to spin it. Try `/bet {example}`.", instead=[example])
        return self.count_down(actor)

    def check_throw(self) -> None:
        if not self.bets:
            raise Illegal("There are no bets to spin for.")

    def throw(self, conditions: Conditions, draw: Draw) -> Move[Self]:
        outcome = draw()
        pocket, spots = self.show(outcome), self.spots
        nets = {name: spots[name].decide(pocket) for name in {bet.spot for bet in self.bets}}
        decided = (Decided(bet.member, bet.spot, bet.stake, pay(bet.stake, nets[bet.spot])) for bet in self.bets)
        return Move(replace(self, bets=()), (Result(outcome, self._call(pocket)), *decided))

    def _call(self, pocket: str) -> str:
        if pocket in self.rules.zeros:
            half = " Even-money bets get half back." if self.rules.half_back else ""
            return f"{'Zero' if pocket == '0' else 'Double zero'}.{half}"
        evens = (*self.rules.colours, "odd", "even", "low", "high")
        winners = [self.spots[name].label for name in evens if pocket in self.spots[name].chips[0]]
        return ", ".join(winners).capitalize() + "."
