"""A sic bo layout, for one pay table."""

from collections.abc import Mapping
from functools import cache

from games.core.layout import Group
from games.core.names import Target
from games.core.tokens import Words
from games.core.wording import SMALL_PRINT
from games.dice.shooter import DICE
from games.dice.three_dice import THROWS, ThreeDiceLayout, is_triple
from games.sicbo import names
from games.sicbo.bets import EVEN_MONEY_BETS, TOTALS, SicBoSpot, sic_bo_spots
from games.sicbo.rules import PayTable
from games.sicbo.vocabulary import VOCABULARY

GROUPS = {
    EVEN_MONEY_BETS: Group("Small, big, odd and even", "On the total of the three dice. These win most often"),
    "face": Group("Faces", "One number, on any die. It pays more on two dice or three"),
    "combo": Group("Combos", "Two different numbers, which must both show"),
    "total": Group("Totals", "The exact total of the three dice"),
    "double": Group("Doubles", "One number, on at least two dice"),
    "triple": Group("Triples", "All three dice alike. Pays the most, and wins least often"),
}


class SicBoLayout(ThreeDiceLayout):
    game_groups = GROUPS
    vocabulary = VOCABULARY
    rules: PayTable

    @property
    def spots(self) -> Mapping[str, SicBoSpot]:
        return sic_bo_spots(self.rules)

    def find_bet(self, name: str) -> Target | None:
        return self.names.get(name) or names.find_numbered(self, name)

    def find_loosely(self, name: Words) -> Target | None:
        return names.find_loosely(self, self.spots, name)

    def example_of(self, name: str) -> SicBoSpot | None:
        kind = name.removesuffix("s")
        return self.spots[names.NUMBERED[kind][1]] if kind in names.NUMBERED else None

    def short_outcome(self, outcome: int) -> str:
        # A triple's total would look like a win for small or big.
        return self.format_outcome(outcome) if is_triple(THROWS[outcome]) else str(self.total(outcome))

    def house_rules(self) -> list[str]:
        return [
            "There is no shooter, so anyone with a bet can `/roll`.",
            "`small` is a total of 4 to 10, and `big` is 11 to 17.",
            "A triple loses `small`, `big`, `total odd` and `total even`. It counts for its exact total.",
            "All bets come down after a throw, and nothing is faded.",
        ]

    def extra_payout_lines(self) -> list[str]:
        ways = (f"**{total}**: {sum(sum(dice) == total for dice in THROWS)}" for total in TOTALS)
        return ["", "**Three dice**", f"{SMALL_PRINT}Total: ways in {len(THROWS)}", " · ".join(ways)]


@cache
def sic_bo_layout(pays: PayTable) -> SicBoLayout:
    return SicBoLayout(pays, DICE)
