"""Every bet on every wheel against every pocket. What each covers is worked out here afresh, by arithmetic."""

from collections import Counter

import pytest

from games.catalogue import TABLES
from games.core.errors import Refusal
from tests.support.game import Game

WHEELS = ("european", "french", "american", "forty", "forty-1995")
RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}
ZERO_BETS = {
    "european": "0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3",
    "american": "0 00 0-00 0-1 0-2 00-2 00-3 0-1-2 0-00-2 00-2-3 0-00-1-2-3",
    "forty": "0 00 0-00 0-1 0-2 00-3 00-4 0-1-2 00-3-4 0-00-2-3",
}
ZERO_BETS |= {"french": ZERO_BETS["european"], "forty-1995": ZERO_BETS["forty"]}
PAYS = {36: {1: 35, 2: 17, 3: 11, 4: 8, 5: 6, 6: 5, 12: 2, 18: 1}, 40: {1: 39, 2: 19, 3: 13, 4: 9, 8: 4, 10: 3, 20: 1}}
CALLS = {
    "voisins": "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
    "jeu zero": "0-3 12-15 26 32-35",
}


def bets_of(wheel):
    """Each bet as it is typed, with the pockets under each of its chips."""
    top, across = (40, 4) if "forty" in wheel else (36, 3)
    numbers, size = range(1, top + 1), top // across
    inside = [[n] for n in numbers] + [[n, n + across] for n in numbers[:-across]]
    inside += [[n, n + 1] for n in numbers if n % across]
    inside += [[n, n + 1, n + across, n + across + 1] for n in numbers[:-across] if n % across]
    bets = {"-".join(map(str, covered)): covered for covered in inside}
    bets |= {name: name.split("-") for name in ZERO_BETS[wheel].split()}
    bets |= {f"row {n}": range(n, n + across) for n in numbers[::across]}
    bets |= {f"line {n}": range(n, n + 2 * across) for n in numbers[:-across:across]}
    bets |= {"odd": numbers[::2], "even": numbers[1::2], "low": numbers[: top // 2], "high": numbers[top // 2 :]}
    for n in range(across):
        bets[f"{'dizaine' if top == 40 else 'dozen'} {n + 1}"] = numbers[n * size : (n + 1) * size]
        bets[f"column {n + 1}"] = numbers[n::across]
    if top == 40:
        green = {n for n in numbers if n % 8 in (1, 3, 6, 0)}
        bets |= {"green": green, "yellow": set(numbers) - green, "zeros": ["0", "00"]}
        bets |= {f"columns {n}-{n + 1}": [*numbers[n - 1 :: 4], *numbers[n::4]] for n in (1, 2, 3)}
    else:
        bets |= {"red": RED, "black": set(numbers) - RED}
    chips = {name: [set(map(str, covered))] for name, covered in bets.items()}
    if top == 36:
        order = TABLES[wheel].rules.order
        chips |= {
            f"neighbours {p}": [{(order * 3)[len(order) + at + n]} for n in range(-2, 3)] for at, p in enumerate(order)
        }
    if wheel in ("european", "french"):
        chips |= {name: [set(chip.split("-")) for chip in laid.split()] for name, laid in CALLS.items()}
        chips |= {f"finale {digit}": [{str(n)} for n in range(digit, 37, 10)] for digit in range(10)}
    return chips


@pytest.mark.parametrize("wheel", WHEELS)
def test_every_bet_against_every_pocket(wheel):
    bets, game = bets_of(wheel), Game(wheel, chips=10**6)
    for name, chips in bets.items():
        game.bet(f"{name} ${11 * len(chips)}")
    assert sorted(game.bets()) == sorted(game.table.spots)
    table = game.table
    for pocket in table.rules.pockets:
        game.table = table
        nets = {event.spot: event.net for event in game.throw(pocket).events[1:]}
        for (name, chips), bet in zip(bets.items(), table.bets, strict=True):
            expected = 0
            for covered in chips:
                pays = 39 if (wheel, name) == ("forty-1995", "zeros") else PAYS[len(table.rules.numbers)][len(covered)]
                expected += (
                    11 * pays if pocket in covered else -6 if (wheel, pocket, pays) == ("french", "0", 1) else -11
                )
            assert nets[bet.spot] == expected, (name, pocket)
        assert game.table.bets == ()


def test_the_forty_number_wheel_has_180_bets():
    spots = TABLES["forty"].spots.values()
    groups = {"straight": 42, "split": 71, "trio": 2, "quatre": 10, "corner": 28, "huit": 9, "outside": 18}
    assert Counter(spot.group for spot in spots) == groups
    assert len(spots) == 180


@pytest.mark.parametrize(
    ("wheel", "usual", "others"),
    [
        ("european", 2.70, {}),
        ("french", 2.70, dict.fromkeys(("red", "black", "odd", "even", "low", "high"), 1.35)),
        ("american", 5.26, {"top line": 7.89}),
        ("forty", 4.76, {"trio 0-1-2": 0, "trio 00-3-4": 0}),
        ("forty-1995", 4.76, {"trio 0-1-2": 0, "trio 00-3-4": 0, "zeros": -90.48}),
    ],
)
def test_the_computed_edges(wheel, usual, others):
    edges = {name: round(float(spot.edge) * 100, 2) for name, spot in TABLES[wheel].spots.items()}
    assert {name: edge for name, edge in edges.items() if edge != usual} == others


@pytest.mark.parametrize("wheel", WHEELS)
def test_the_wheel_has_each_pocket_once_and_its_colours_alternate(wheel):
    rules = TABLES[wheel].rules
    assert sorted(rules.order) == sorted(rules.pockets)
    colours = [rules.colour(pocket) for pocket in rules.order]
    assert all(colour != colours[at - 1] for at, colour in enumerate(colours))


@pytest.mark.parametrize(
    ("wheel", "wager", "nearest"),
    [
        ("european", "split 3-4 5", "split"),
        ("european", "00 5", "straight 0"),
        ("european", "100 17", "straight 17"),
        ("european", "green 5", "straight 0"),
        ("european", "yellow 5", "black"),
        ("european", "1-6 5", "line 1-6"),
        ("european", "tiers 10", "tiers 6"),
        ("american", "first four 5", "top line"),
        ("forty", "red 5", "green"),
        ("forty", "split 4-5 5", "split"),
        ("forty", "manque 5", "low"),
        ("forty", "columns 1-3 5", "columns"),
    ],
)
def test_a_bet_that_is_not_on_the_layout_is_refused_with_one_that_is(wheel, wager, nearest):
    with pytest.raises(Refusal) as refusal:
        Game(wheel).bet(wager)
    assert refusal.value.instead[0].startswith(nearest)
    assert Game(wheel).bet(refusal.value.instead[0]).staked() > 0


def test_passe_is_the_low_half_only_on_forty_numbers():
    assert Game("forty").bet("passe 1").bets() == {"low": 1}
    assert Game("french").bet("passe 1").bets() == {"high": 1}
