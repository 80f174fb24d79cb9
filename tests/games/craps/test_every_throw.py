"""Every bet against all 36 throws in each phase. What is expected is written here afresh from the rules."""

from fractions import Fraction as F
from math import floor

import pytest

from games.catalogue import TABLES
from games.core.errors import Refusal
from games.craps.bets import craps_spots
from games.dice.two_dice import THROWS
from tests.support.game import Game

RULES = ("downtown", "strip", "classic", "crapless")
TRUE = {2: F(6), 3: F(3), 4: F(2), 5: F(3, 2), 6: F(6, 5)}
PLACE = {2: F(11, 2), 3: F(11, 4), 4: F(9, 5), 5: F(7, 5), 6: F(7, 6)}
PLACE_TO_LOSE = {4: F(5, 11), 5: F(5, 8), 6: F(4, 5)}
HORN = ["1-1", "1-2", "5-6", "6-6"]
PARTS = {
    "aces": ["1-1"],
    "ace deuce": ["1-2"],
    "yo": ["5-6"],
    "boxcars": ["6-6"],
    "any seven": ["seven"],
    "any craps": ["craps"],
    "c&e": ["craps", "5-6"],
    **{f"horn high {total}": [*HORN, hop] for total, hop in zip((2, 3, 11, 12), HORN, strict=True)},
    "horn": HORN,
    "world": [*HORN, "seven"],
    "3 way craps": ["1-1", "1-2", "6-6"],
    "3 way seven": ["1-6", "2-5", "3-4"],
    "hi lo": ["1-1", "6-6"],
    "hi lo yo": ["1-1", "5-6", "6-6"],
    "3/11": ["1-2", "5-6"],
    "any pair": [f"{n}-{n}" for n in range(1, 7)],
}
# No multiple of anything, so that every payout has to round.
STAKE = 43


def points(rules):
    return (2, 3, 4, 5, 6, 8, 9, 10, 11, 12) if rules == "crapless" else (4, 5, 6, 8, 9, 10)


def throw_of(total):
    return next(str(dice) for dice in THROWS if dice.total == total)


def one_part(rules, part, dice):
    if part in ("seven", "craps"):
        return 4 if (part, dice.total) == ("seven", 7) else 7 if part == "craps" and dice.total in (2, 3, 12) else -1
    if sorted(dice) != sorted(map(int, part.split("-"))):
        return -1
    return (30 if dice.is_pair else 15) - (rules == "strip")


def expected_odds(rules, point, name, dice):
    """The net for each chip."""
    total, (stem, _, last) = dice.total, name.rpartition(" ")
    if name in PARTS or stem == "hop":
        parts = PARTS.get(name, [last])
        return F(sum(one_part(rules, part, dice) for part in parts), len(parts))
    if name == "field":
        return {2: 2, 12: 3}.get(total, -1 if total in (5, 6, 7, 8) else 1)
    if name in ("small", "tall", "make em all", "fire"):
        return -1 if total == 7 and (name != "fire" or point) else 0
    if name in ("come", "dont come") or (name in ("pass", "dont pass") and not point):
        right = 0 if total in points(rules) else 1 if total in (7, 11) else -1
        return (0 if total == 12 else -right) if name.startswith("dont") else right
    kind, number = (stem, int(last)) if last.isdigit() else (name, point)
    off = {"place", "buy", "lay"} if rules == "classic" else {"place", "buy", "come odds"}
    if total not in (number, 7) or (not point and kind in off):
        return 0
    if kind == "hard":
        return (7 if number in (4, 10) else 9) if dice.is_pair else -1
    near = min(number, 14 - number)
    wrong_way = kind.startswith("dont") or kind in ("lay", "place to lose")
    if (total == 7) != wrong_way:
        return -1
    if kind.endswith("odds") or kind in ("buy", "lay"):
        return 1 / TRUE[near] if wrong_way else TRUE[near]
    return PLACE[near] if kind == "place" else PLACE_TO_LOSE[near] if kind == "place to lose" else 1


def game_with(rules, point, name):
    """Play up to the phase with the bet on the table. None if it cannot be there."""
    stem, _, last = name.rpartition(" ")
    number, game = int(last) if last.isdigit() else None, Game(rules, chips=10_000)
    first = next(n for n in (point, 4, 5) if n and n != number)
    if name.removesuffix(" odds") in ("pass", "dont pass"):
        game.bet(f"{name.removesuffix(' odds')} {STAKE}").throw(throw_of(point) if point else "")
        return game.bet(f"{name} {STAKE}") if name.endswith("odds") else game
    if name in ("fire", "small", "tall", "make em all"):
        return game.bet(f"{name} {STAKE}").throw(throw_of(point) if point else "")
    if stem.removesuffix(" odds") in ("come", "dont come", "put", "place", "buy", "lay"):
        game.throw(throw_of(first))
        if "come" in stem:
            game.bet(f"{stem.removesuffix(' odds')} {STAKE}").throw(throw_of(number))
        if stem not in ("come", "dont come"):
            game.bet(f"{name} ${STAKE}")
        if point != first:
            game.throw(throw_of(first))
        # To reach a bet's own number as the point would decide the bet, so there it is made afresh.
        if point and point != first:
            return Game(rules).throw(throw_of(point)).bet(f"{name} ${STAKE}") if "come" not in stem else None
        return game
    try:
        return game.throw(throw_of(point) if point else "").bet(f"{name} ${STAKE}")
    except Refusal:
        assert (name, point) in (("come", None), ("dont come", None))
        return None


@pytest.mark.parametrize(("rules", "point"), [(rules, point) for rules in RULES for point in (None, *points(rules))])
def test_every_bet_against_every_throw(rules, point):
    tested = 0
    for name in craps_spots(TABLES[rules].rules, point):
        if game := game_with(rules, point, name):
            assert (game.table.point, game.bets()[name]) == (point, STAKE), name
            table, tested = game.table, tested + 1
            for dice in THROWS:
                game.table = table
                game.throw(str(dice))
                nets = [
                    event.net for event in game.events if getattr(event, "spot", "") == name and hasattr(event, "net")
                ]
                assert sum(nets) == floor(STAKE * expected_odds(rules, point, name, dice)), (name, dice)
    assert tested >= len(craps_spots(TABLES[rules].rules, point)) - 4


EDGES = {
    "pass": 1.41,
    "dont pass": 1.36,
    "come odds 4": 0,
    "dont come odds 6": 0,
    "buy 4": 4.76,
    "field": 2.78,
    "place 6": 1.52,
    "place 5": 4.00,
    "place 4": 6.67,
    "lay 6": 4.00,
    "lay 5": 3.23,
    "lay 4": 2.44,
    "place to lose 6": 1.82,
    "place to lose 5": 2.50,
    "place to lose 4": 3.03,
    "big 6": 9.09,
    "hard 6": 9.09,
    "hard 4": 11.11,
    "any craps": 11.11,
    "hop 2-3": 11.11,
    "hop 3-3": 13.89,
    "horn": 12.50,
    "world": 13.33,
    "any seven": 16.67,
    "fire": 20.76,
    "small": 18.30,
    "make em all": 20.61,
}


@pytest.mark.parametrize(
    ("rules", "name", "edge"), [*(("downtown", *e) for e in EDGES.items()), ("crapless", "pass", 5.38)]
)
def test_the_computed_edge_is_the_published_one(rules, name, edge):
    assert round(float(TABLES[rules].spots[name].edge) * 100, 2) == edge
