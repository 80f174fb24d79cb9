"""The two bets of the street game, and the shooter's fate that decides both."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from games.core.chips import EVEN_MONEY, LOSE
from games.core.probability import solve
from games.core.spots import Spot
from games.dice.two_dice import CRAPS, NATURALS, THROWS, Dice, true_odds


def passes(point: int | None, dice: Dice) -> bool | None:
    """Whether the shooter wins on this throw. None if it decides nothing."""
    winners, losers = ((point,), (7,)) if point else (NATURALS, CRAPS)
    return dice.total in winners if dice.total in winners + losers else None


@dataclass(frozen=True, kw_only=True, eq=False)
class StreetSpot(Spot):
    dont: bool
    point: int | None
    odds: Fraction

    def work_out_chances(self) -> Mapping[Fraction, Fraction]:
        def after(point: int | None, dice: Dice) -> int | Fraction | None:
            passed = passes(point, dice)
            if passed is None:
                return point or dice.total
            return LOSE if passed == self.dont else self.odds

        return solve(self.point, lambda point: Counter(after(point, dice) for dice in THROWS))


@cache
def street_spots(point: int | None) -> Mapping[str, StreetSpot]:
    """The two bets, which pay even money before the come-out and true odds with a point on."""
    odds = true_odds(point) if point else EVEN_MONEY
    right = StreetSpot(
        name="pass",
        aliases=("pass line", "front line", "right"),
        group="line",
        wins=f"{point} before 7" if point else "7 or 11 at once (2, 3 and 12 lose), or else the point before 7",
        dont=False,
        point=point,
        odds=odds,
    )
    wrong = StreetSpot(
        name="dont pass",
        aliases=("dont pass line", "back line", "dont", "dp", "dpass", "no pass", "wrong"),
        group="line",
        wins=f"7 before {point}" if point else "2, 3 or 12 at once (7 and 11 lose), or else 7 before the point",
        dont=True,
        point=point,
        odds=1 / odds,
    )
    return {spot.name: spot for spot in (right, wrong)}
