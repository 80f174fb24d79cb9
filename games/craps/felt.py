"""What lies on a craps table, and how to find it."""

from collections.abc import Mapping

from msgspec import Struct

from games.core.bets import Bet
from games.core.move import Working
from games.core.spots import Spot
from games.craps.bets import layout
from games.craps.rules import CAN_BE_OFF, ODDS, HouseRules
from games.craps.spots import CrapsSpot
from games.dice.shooter import DiceTable


class WorkingChoice(Struct, frozen=True):
    """A member has called a bet on or off. With no spot, the call is for all their bets."""

    member: int
    spot: str | None
    working: Working


class Felt(DiceTable, frozen=True, kw_only=True):
    rules: HouseRules
    calls: tuple[WorkingChoice, ...] = ()

    @property
    def spots(self) -> Mapping[str, CrapsSpot]:
        return layout(self.rules, self.point)

    def bet_on(self, member: int, spot: Spot) -> Bet | None:
        return self._bet_named(member, spot.name)

    def flat_behind(self, member: int, spot: Spot) -> Bet | None:
        if self.spots[spot.name].family not in ODDS:
            return None
        return self._bet_named(member, spot.name.replace(" odds", ""))

    def _bet_named(self, member: int, name: str) -> Bet | None:
        # A put bet is a come bet set straight on its number, so the two are one stack.
        name = name.replace("put ", "come ")
        for bet in self.bets:
            if bet.member == member and bet.spot.replace("put ", "come ") == name:
                return bet
        return None

    def is_working(self, bet: Bet) -> bool:
        family = self.spots[bet.spot].family
        if family not in CAN_BE_OFF:
            return True
        calls = {call.spot: call.working for call in self.calls if call.member == bet.member}
        working = calls.get(bet.spot) or calls.get(None, "house")
        if working == "house":
            return self.point is not None or family not in self.rules.off_on_come_out
        return working == "on"
