"""Reading roulette bets, and finding the nearest one that is legal."""

import re
from collections.abc import Mapping
from functools import cache

from games.core.errors import Ambiguous, Illegal
from games.core.wording import quoted
from games.roulette.bets import INSIDE, ONE_ROW, TWO_ROWS, WheelSpot, wheel_spots
from games.roulette.wheels import WHEELS, Wheel
from games.wagers.names import Names, Target, name_spots, signature_of

_NUMBERED = re.compile(r"([a-z]*)(\d+(?:-\d+)*)?")
# How many numbers each name takes. A bet with no name takes any.
_SIZES = {signature_of(name): size for size, names in INSIDE.items() for name in names}
_BY_ROWS = {signature_of(name): rows for rows, names in ((1, ONE_ROW), (2, TWO_ROWS)) for name in names}
_NUMBERED_BETS = ("dozen", "dizaine", "column", "columns", "neighbours")


@cache
def names(wheel: Wheel) -> Names:
    return name_spots(wheel_spots(wheel).values())


@cache
def inside_bets(wheel: Wheel) -> Mapping[frozenset[str], WheelSpot]:
    return {frozenset(spot.chips[0]): spot for spot in wheel_spots(wheel).values() if spot.position}


def find_bet(wheel: Wheel, name: str) -> Target | None:
    if target := names(wheel).get(name):
        return target
    if name == "manque":
        raise Ambiguous(
            "On this wheel the halves are `passe` (1-20) and `marque` (21-40), the reverse of French use. "
            "Type `low` for 1-20 or `high` for 21-40.",
            instead=["low", "high"],
        )
    match = _NUMBERED.fullmatch(name) if name else None
    word, pockets = (match[1], match[2].split("-") if match[2] else []) if match else (name, [])
    if match and (not word or word in _SIZES or word in _BY_ROWS):
        return _inside(wheel, word, pockets)
    for other in WHEELS:
        if target := names(other).get(name):
            nearest = _counterpart(wheel, wheel_spots(other)[target.name])
            called = name if name in wheel_spots(other)[target.name].aliases else target.name
            raise _refuse(f"The {wheel.name} wheel has no {called}.", nearest)
    if word in _NUMBERED_BETS:
        legal = [spot for spot in wheel_spots(wheel) if spot.startswith(f"{word} ")][:4] or ["column 1"]
        raise Illegal(f"That is not a `{word}` bet on the {wheel.name} wheel. Try {quoted(legal)}.", instead=legal)
    return None


def _inside(wheel: Wheel, word: str, pockets: list[str]) -> Target:
    size = _SIZES.get(word) or _BY_ROWS.get(word, 0) * wheel.columns
    spot = inside_bets(wheel).get(frozenset(pockets))
    if spot and len(spot.chips[0]) == len(pockets) and size in (0, len(pockets)):
        return Target.of(spot.name)
    if not pockets:
        reason = f"`{word}` takes its numbers, and then an amount."
    elif missing := [pocket for pocket in pockets if pocket not in wheel.pockets]:
        reason = f"The {wheel.name} wheel has no {missing[0][:12]}."
    elif spot and len(set(pockets)) == len(pockets):
        reason = f"That is not a `{word}` on the {wheel.name} layout."
    else:
        reason = f"Those numbers do not meet on the {wheel.name} layout."
    for row in (ONE_ROW[0], TWO_ROWS[0]):
        # `1-6` is how a line is labelled, but alone it could be a split that is mistyped.
        if not word and len(pockets) == 2 and (target := names(wheel).get(row + "-".join(pockets))):
            raise _refuse(reason, wheel_spots(wheel)[target.name])
    candidates = [
        spot for spot in inside_bets(wheel).values() if word not in _BY_ROWS or spot.group in ONE_ROW + TWO_ROWS
    ]
    raise _refuse(reason, _nearest(candidates, pockets or ["17"], size or len(pockets)))


def _nearest(spots: list[WheelSpot], pockets: list[str], size: int) -> WheelSpot:
    """The bet of about the right size that shares most pockets, and then lies closest."""

    def distance(spot: WheelSpot) -> tuple[int, int, int]:
        covered = spot.chips[0]
        apart = sum(min(abs(int(pocket) - int(near)) for near in covered) for pocket in pockets)
        return abs(len(covered) - size), -len(set(covered) & set(pockets)), apart

    return min(spots, key=distance)


def _counterpart(wheel: Wheel, foreign: WheelSpot) -> WheelSpot:
    if foreign.name == "green":
        return wheel_spots(wheel)["straight 0"]
    if foreign.name in foreign.wheel.colours:
        return wheel_spots(wheel)[wheel.colours[foreign.wheel.colours.index(foreign.name)]]
    pockets = {pocket for chip in foreign.chips for pocket in chip}

    def overlap(spot: WheelSpot) -> float:
        covered = {pocket for chip in spot.chips for pocket in chip}
        return len(pockets & covered) / len(pockets | covered)

    spots = wheel_spots(wheel).values()
    return max([spot for spot in spots if (spot.unit > 1) == (foreign.unit > 1)] or spots, key=overlap)


def _refuse(reason: str, nearest: WheelSpot) -> Illegal:
    return Illegal(f"{reason} The nearest bet is `{nearest.name}`.", instead=[nearest.name])
