from fractions import Fraction
from itertools import product

import pytest

from games.actions import dealer
from games.catalogue import TABLES
from games.core.events import Decided
from tests.support.game import Game

FACES = range(1, 7)
RULES = ("sicbo", "sicbo-macau")
# The bets, and under each of the rules: what they pay, and their edge in percent.
PUBLISHED = [
    (["small", "big", "total odd", "total even"], ([1], 2.78), ([1], 2.78)),
    (["total 4", "total 17"], ([62], 12.50), ([50], 29.17)),
    (["total 5", "total 16"], ([31], 11.11), ([18], 47.22)),
    (["total 6", "total 15"], ([18], 12.04), ([14], 30.56)),
    (["total 7", "total 14"], ([12], 9.72), ([12], 9.72)),
    (["total 8", "total 13"], ([8], 12.50), ([8], 12.50)),
    (["total 9", "total 12"], ([7], 7.41), ([6], 18.98)),
    (["total 10", "total 11"], ([6], 12.50), ([6], 12.50)),
    ([f"double {n}" for n in FACES], ([11], 11.11), ([8], 33.33)),
    ([f"triple {n}" for n in FACES], ([180], 16.20), ([150], 30.09)),
    (["any triple"], ([31], 11.11), ([24], 30.56)),
    ([f"combo {a}-{b}" for a in FACES for b in FACES if a < b], ([6], 2.78), ([5], 16.67)),
    ([f"face {n}" for n in FACES], ([1, 2, 12], 3.70), ([1, 2, 3], 7.87)),
]


def with_every_bet(rules):
    game = Game(rules)
    for name in game.table.spots:
        game.bet(f"{name} $1")
    return game


@pytest.mark.parametrize("rules", RULES)
def test_all_216_throws_give_the_published_pay_and_edge_of_all_52_bets(rules):
    game = with_every_bet(rules)
    nets = {name: [] for name in game.table.spots}
    for outcome in range(216):
        for event in dealer.throw(game.table, game.conditions, lambda outcome=outcome: outcome).events:
            if isinstance(event, Decided):
                nets[event.spot].append(event.net)
    published = {name: figures[RULES.index(rules)] for names, *figures in PUBLISHED for name in names}
    assert len(published) == 52
    assert {
        name: (sorted(set(found) - {-1}), round(-100 * sum(found) / 216, 2)) for name, found in nets.items()
    } == published
    assert all(game.table.spots[name].edge == Fraction(-sum(found), 216) for name, found in nets.items())


def test_a_result_is_three_digits_in_base_6():
    layout = TABLES["sicbo"].layout
    assert [layout.format_outcome(r) for r in range(layout.outcomes)] == [
        f"{r // 36 + 1}-{r // 6 % 6 + 1}-{r % 6 + 1}" for r in range(216)
    ]


def test_each_throw_wins_the_bets_that_name_it_and_no_others():
    game = with_every_bet("sicbo")
    for outcome, dice in enumerate(product(FACES, repeat=3)):
        (low, middle, high), total = sorted(dice), sum(dice)
        expected = {f"face {n}" for n in dice} | {f"combo {a}-{b}" for a in dice for b in dice if a < b}
        expected |= {f"total {total}"} - {"total 3", "total 18"}
        if middle in (low, high):
            expected.add(f"double {middle}")
        if low == high:
            expected |= {"any triple", f"triple {low}"}
        else:
            expected |= {"small" if total <= 10 else "big", "total odd" if total % 2 else "total even"}
        events = dealer.throw(game.table, game.conditions, lambda outcome=outcome: outcome).events
        assert {event.spot for event in events if isinstance(event, Decided) and event.net > 0} == expected
