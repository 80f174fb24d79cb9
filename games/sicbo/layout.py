"""A sic bo layout, for one pay table."""

import re
from collections.abc import Mapping
from functools import cache

from games.core.errors import Ambiguous, Illegal
from games.core.layout import Group
from games.core.wording import SMALL_PRINT, quoted
from games.dice.shooter import DICE
from games.dice.three_dice import THROWS, ThreeDiceLayout, is_triple
from games.sicbo.bets import EVEN_MONEY_BETS, TOTALS, SicBoSpot, sic_bo_spots
from games.sicbo.rules import PayTable
from games.wagers.names import Target
from games.wagers.tokens import Words

GROUPS = {
    EVEN_MONEY_BETS: Group("Small, big, odd and even", "On the total of the three dice. These win most often"),
    "face": Group("Faces", "One number, on any die. It pays more on two dice or three"),
    "combo": Group("Combos", "Two different numbers, which must both show"),
    "total": Group("Totals", "The exact total of the three dice"),
    "double": Group("Doubles", "One number, on at least two dice"),
    "triple": Group("Triples", "All three dice alike. Pays the most, and wins least often"),
}
# For each kind of bet that has numbers: which it takes, and bets to offer.
_NUMBERED = {
    "face": ("a number from 1 to 6", "face 4"),
    "combo": ("two different numbers from 1 to 6", "combo 2-5"),
    "total": ("a number from 4 to 17", "total 10"),
    "double": ("a number from 1 to 6", "double 4"),
    "triple": ("a number from 1 to 6", "triple 4", "any triple"),
}
# Bets that the layout has under another name.
_ELSEWHERE = {"total3": "triple 1", "total18": "triple 6"} | {f"combo{n}-{n}": f"double {n}" for n in range(1, 7)}


class SicBoLayout(ThreeDiceLayout):
    game_groups = GROUPS
    rules: PayTable

    @property
    def spots(self) -> Mapping[str, SicBoSpot]:
        return sic_bo_spots(self.rules)

    def find_bet(self, name: str) -> Target | None:
        if target := self.names.get(name):
            return target
        if meant := _ELSEWHERE.get(name):
            raise Illegal(f"On this layout, that bet is `{meant}`.", instead=[meant])
        if (kind := name.rstrip("0123456789-")) in _NUMBERED:
            takes, *examples = _NUMBERED[kind]
            wagers = [f"{example} $10" for example in examples]
            raise Illegal(f"`{kind}` takes {takes}, and then an amount. Try {quoted(wagers)}.", instead=examples[1:])
        return None

    def find_loosely(self, name: Words) -> Target | None:
        """Bare numbers: the dice that are printed on a spot, or a total."""
        numbers = re.split("[ -]", " ".join(name))
        found = [spot.name for spot in self.spots.values() if name and list(map(str, spot.faces)) == sorted(numbers)]
        found += [total for total in [f"total {' '.join(name)}"] if total in self.spots]
        if len(found) > 1:
            raise Ambiguous(f"That could be {quoted(found)}. Name the bet.", instead=found)
        return Target.of(found[0]) if found else None

    def example_of(self, name: str) -> SicBoSpot | None:
        kind = name.removesuffix("s")
        return self.spots[_NUMBERED[kind][1]] if kind in _NUMBERED else None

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
