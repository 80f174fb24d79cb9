"""The craps layout, under one set of house rules."""

from collections.abc import Mapping
from functools import cache, cached_property

from games.core.wording import SMALL_PRINT
from games.craps import names, stick
from games.craps.bets import craps_spots
from games.craps.rules import HouseRules
from games.craps.spots import CrapsSpot
from games.dice.layout import TwoDiceLayout
from games.dice.shooter import DICE
from games.wagers.names import Names, Target


class CrapsLayout(TwoDiceLayout):
    rules: HouseRules

    @property
    def spots(self) -> Mapping[str, CrapsSpot]:
        return craps_spots(self.rules, None)

    @property
    def all_spots(self) -> Mapping[str, CrapsSpot]:
        return craps_spots(self.rules, 6)

    @cached_property
    def names(self) -> Names:
        return names.names(self.rules)

    def find_bet(self, name: str) -> Target | None:
        return names.find_bet(self.rules, name)

    def amount_may_be_a_number(self, target: Target, chips: int) -> Target | None:
        return names.amount_may_be_a_number(self.rules, target, chips)

    def house_rules(self) -> list[str]:
        return stick.house_rules(self.rules)

    def extra_payout_lines(self) -> list[str]:
        return [f"{SMALL_PRINT}Odds on the line pay as come odds do.", *super().extra_payout_lines()]


@cache
def craps_layout(rules: HouseRules) -> CrapsLayout:
    return CrapsLayout(rules, DICE)
