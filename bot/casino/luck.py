"""What a move's bets should have won on average, by the rules. Luck is what they did win, less that.

Vig counts when it is paid or returned. A bet counts each time that it is decided, at its mean result from the moment
that it was made, with the rounding of its pay. So a come bet costs the same whichever number it travels to, and a bet
that is taken down undecided costs nothing.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from games.core.chips import PUSH, pay
from games.core.events import ChipEvent, Decided, Placed, Result, Returned
from games.core.move import Move
from games.core.spots import Spot
from games.core.table import Table
from games.craps.bets import craps_spots
from games.craps.rules import Family, HouseRules
from games.craps.spots import Flat
from games.craps.table import CrapsTable
from games.street.table import StreetTable


def expected_winnings(before: Table, move: Move[Table]) -> dict[int, float]:
    """Return each member's expected net from a move. Over many games it averages to their real one."""
    table, point, throw_point = move.table, before.point_on, None
    if isinstance(before, StreetTable) and point and move.has(Decided):
        return _of_street_point(before)
    expected: dict[int, float] = defaultdict(float)
    for event in move.events:
        if isinstance(event, Result):
            # Chips that are put up or taken down after a throw meet the point that it left.
            throw_point, point = event.point, table.point_on
        elif isinstance(event, Decided):
            expected[event.member] += _of_decision(table, event, throw_point) - event.vig
        elif isinstance(event, ChipEvent):
            expected[event.member] += event.winnings
            if isinstance(table, CrapsTable):
                expected[event.member] += _of_late_change(table.rules, event, point)
    return expected


@lru_cache(maxsize=4096)
def _mean(spot: Spot, stake: int) -> float:
    return float(sum((pay(stake, net) * chance for net, chance in spot.chances.items()), Fraction(0)))


def _of_decision(table: Table, bet: Decided, point: int | None) -> float:
    if isinstance(table, CrapsTable):
        spot = craps_spots(table.rules, point)[bet.spot]
        mean = _mean(_from_the_come_out(table.rules, spot) if isinstance(spot, Flat) else spot, bet.stake)
        # A push hands a fade back undecided, so the fades that are decided carry its whole edge.
        return -mean / (1 - spot.chances.get(PUSH, 0)) if bet.bettor else mean
    mean = _mean(table.layout.spots[bet.spot], bet.stake)
    return -mean if bet.bettor else mean


def _from_the_come_out(rules: HouseRules, flat: Flat) -> Spot:
    return craps_spots(rules, None)[Family.DONT_PASS if flat.dont else Family.PASS]


def _of_late_change(rules: HouseRules, event: ChipEvent, point: int | None) -> float:
    """Count what is given up by putting chips on a flat bet that has its number, or by taking them off it."""
    if isinstance(event, Placed):
        chips = event.chips
    elif isinstance(event, Returned) and not event.bettor:
        chips = -event.chips
    else:
        return 0
    spots = craps_spots(rules, None)
    if not isinstance(flat := spots.get(event.spot), Flat):
        return 0
    if not (number := point if flat.family in (Family.PASS, Family.DONT_PASS) else flat.number):
        return 0
    on_its_number = spots[f"{Family.DONT_COME if flat.dont else Family.COME} {number}"]
    return chips * (_mean(on_its_number, 1) - _mean(_from_the_come_out(rules, flat), 1))


def _of_street_point(table: StreetTable) -> dict[int, float]:
    """Count the bets that were made before the point. Any made since are at true odds, and so are fair."""
    expected: dict[int, float] = defaultdict(float)
    for bet in (bet for bet in table.bets if not bet.number):
        for fade in bet.fades:
            mean = _mean(table.layout.spots[bet.spot], fade.cover)
            expected[bet.member] += mean
            expected[fade.member] -= mean
    return expected
