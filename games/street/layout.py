"""The street game's two bets, and their names."""

from collections.abc import Mapping
from functools import cache, cached_property

from games.core.errors import Illegal
from games.core.layout import Group
from games.core.names import Names, Target, name_spots
from games.core.rules import Rules
from games.core.tokens import Words
from games.dice.layout import TwoDiceLayout, totals_in
from games.dice.shooter import DICE
from games.street import talk
from games.street.bets import StreetSpot, street_spots

CENTRE = Target.of("centre")
GROUPS = {
    "line": Group("Pass or don't pass", "With the shooter or against. It plays once another member fades it"),
}


class StreetLayout(TwoDiceLayout):
    game_groups = GROUPS

    @property
    def spots(self) -> Mapping[str, StreetSpot]:
        return street_spots(None)

    @cached_property
    def names(self) -> Names:
        # An amount with no name at all is the centre bet.
        return name_spots(self.spots.values()) | dict.fromkeys(("", "centre", "center", "shoot"), CENTRE)

    def find_loosely(self, name: Words) -> Target | None:
        if totals_in(name):
            raise Illegal("Street craps has no bets on numbers. Bet `pass` or `dont pass`.")
        return Target.of("pass") if name == ("line",) else None

    def house_rules(self) -> list[str]:
        return talk.HOUSE_RULES


@cache
def street_layout(rules: Rules) -> StreetLayout:
    return StreetLayout(rules, DICE)
